__ptyard_restore_zdotdir
[[ -r ${ZDOTDIR:-$HOME}/.zprofile ]] && source ${ZDOTDIR:-$HOME}/.zprofile
__ptyard_users_zdotdir=${ZDOTDIR-}
ZDOTDIR=$__ptyard_zdotdir
