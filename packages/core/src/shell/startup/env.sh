# Read by sh in place of the file that $ENV names. It reads the user's files, and then puts marks in the prompts, since
# dash and busybox have no hooks. The marks are described in Mark.ts.
#
# The prompts only name our variables, which are not exported. In a child they expand to nothing.
# shellcheck source=/dev/null disable=SC2016,SC2034,SC2154
if [ "${BASH_VERSION-}" ]; then
  . "${ENV%/*}/marks.bash"
else
  __ptyard_osc=$(printf '\033]133;') __ptyard_seal=$(printf ';ptyard=%s\a' "$PTYARD_SHELL_NONCE") __ptyard_prompts=0
  unset PTYARD_SHELL_NONCE
  # dash gives its options a heading, and busybox does not. The line editor of busybox must be told what takes no room.
  case $(set -o) in
    Current*) __ptyard_traits=';cooked' ;;
    *) __ptyard_traits=';breaks' __ptyard_osc="\\[$__ptyard_osc" __ptyard_seal="$__ptyard_seal\\]" ;;
  esac

  # Keeps `$?`, which the first prompt may show.
  __ptyard_install() {
    set -- "$?" '${__ptyard_osc+${__ptyard_osc}' ';p=$((__ptyard_prompts += 1))' '$__ptyard_seal}'
    # A last `$` must not join with the one that begins a mark.
    case ${PS1-} in \$ | *[!\\]\$) PS1=${PS1%?}'${__ptyard_dollar-$}' ;; esac
    PS1=$2'D;$?'$3';ready=mark;nostart'$__ptyard_traits$4${PS1-}$2'B'$4
    PS2=${PS2-}$2'B;more'$3$4
    return "$1"
  }
fi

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
