__ptyard_nonce=$PTYARD_SHELL_NONCE __ptyard_users_zdotdir=$PTYARD_SHELL_ZDOTDIR __ptyard_zdotdir=$ZDOTDIR
unset PTYARD_SHELL_NONCE PTYARD_SHELL_ZDOTDIR
__ptyard_restore_zdotdir() {
  if [[ -n $__ptyard_users_zdotdir ]]; then export ZDOTDIR=$__ptyard_users_zdotdir; else unset ZDOTDIR; fi
}
__ptyard_restore_zdotdir
[[ -r ${ZDOTDIR:-$HOME}/.zshenv ]] && source ${ZDOTDIR:-$HOME}/.zshenv
if [[ -o rcs ]]; then
__ptyard_users_zdotdir=${ZDOTDIR-}
ZDOTDIR=$__ptyard_zdotdir
fi
