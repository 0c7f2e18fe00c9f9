# Makes dash and busybox mark their prompts, once `__ptyard_install` is called. They have no hooks, so the marks are in
# the prompts themselves. The marks are described in Mark.ts.
#
# The prompts only name our variables, which are not exported. In a child they expand to nothing.
# shellcheck disable=SC2016,SC2034,SC2154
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
  # The prompts may have come from a parent, marks and all.
  case ${PS1-} in *__ptyard_osc*) return "$1" ;; esac
  # A last `$` must not join with the one that begins a mark.
  case ${PS1-} in \$ | *[!\\]\$) PS1=${PS1%?}'${__ptyard_dollar-$}' ;; esac
  PS1=$2'D;$?'$3';in=sh;ready=mark;nostart'$__ptyard_traits$4${PS1-}$2'B'$4
  PS2=${PS2-}$2'B;more'$3$4
  return "$1"
}
