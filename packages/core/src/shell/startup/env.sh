# Read by sh in place of the file that $ENV names. It reads the user's files, and then turns on the marks.
# shellcheck source=/dev/null disable=SC2154
if [ "${BASH_VERSION-}" ]; then . "${ENV%/*}/marks.bash"; else . "${ENV%/*}/marks.sh"; fi

if [ "${PTYARD_SHELL_ENV-}" ]; then ENV=$PTYARD_SHELL_ENV; else unset ENV; fi
__ptyard_startup=$PTYARD_SHELL_STARTUP
unset PTYARD_SHELL_ENV PTYARD_SHELL_STARTUP

# With `command`, an error in the user's file does not end this one. With `&&`, nor does a last test under `set -e`.
if [ "$__ptyard_startup" = profile ]; then
  [ ! -r /etc/profile ] || command . /etc/profile
  [ ! -r ~/.profile ] || command . ~/.profile
fi
{
  eval "__ptyard_rc=\"${ENV-}\""
  [ -r "$__ptyard_rc" ] || __ptyard_rc=/dev/null
  case $__ptyard_rc in */*) ;; *) __ptyard_rc=./$__ptyard_rc ;; esac
} 2>/dev/null
command . "$__ptyard_rc" && { :; } 2>/dev/null
{ __ptyard_install && :; } >/dev/null 2>&1
