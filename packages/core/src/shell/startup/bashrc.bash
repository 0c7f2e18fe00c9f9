# Read by bash in place of the user's start-up files. It reads those, and then turns on the marks.
# shellcheck source=/dev/null disable=SC2154
__ptyard_startup=$PTYARD_SHELL_STARTUP
unset PTYARD_SHELL_STARTUP
. "${BASH_SOURCE[0]%/*}/marks.bash"

# `--posix` was given only so that a login shell would read $ENV. Leaving that mode does not undo all of it.
if [[ ${PTYARD_SHELL_ENV+given} ]]; then
  set +o posix
  shopt -u inherit_errexit 2>/dev/null
  [[ $HISTFILE != ~/.sh_history ]] || HISTFILE=~/.bash_history
  [[ $MAILCHECK != 600 ]] || MAILCHECK=60
  if [[ $PTYARD_SHELL_ENV ]]; then ENV=$PTYARD_SHELL_ENV; else unset ENV; fi
  unset PTYARD_SHELL_ENV
fi

__ptyard_rc=/dev/null
case $__ptyard_startup in
  rc) [[ ! -e ~/.bashrc ]] || __ptyard_rc=~/.bashrc ;;
  profile)
    [[ ! -e /etc/profile ]] || . /etc/profile
    for __ptyard_rc in ~/.bash_profile ~/.bash_login ~/.profile /dev/null; do [[ ! -e $__ptyard_rc ]] || break; done
    ;;
esac

# A file may turn on `set -e` and end in a test that fails, which `&&` forgives. Without `builtin`, it would forgive
# every failure inside the file too. The redirections keep `set -x` from showing what is ours.
builtin . "$__ptyard_rc" && { ((1)); } >/dev/null 2>&1
{ __ptyard_install && ((1)); } >/dev/null 2>&1
