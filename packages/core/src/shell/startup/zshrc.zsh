[[ ${HISTFILE-} == $__ptyard_zdotdir/* ]] && HISTFILE=${__ptyard_users_zdotdir:-$HOME}/${HISTFILE:t}
__ptyard_restore_zdotdir
[[ -r ${ZDOTDIR:-$HOME}/.zshrc ]] && source ${ZDOTDIR:-$HOME}/.zshrc
__ptyard_start() { printf '\e]133;C;ptyard=%s\a' "$__ptyard_nonce" }
__ptyard_end() { printf '\e]133;D;%s;ptyard=%s\a' "$?" "$__ptyard_nonce" }
preexec_functions+=(__ptyard_start)
precmd_functions=(__ptyard_end ${precmd_functions[@]-})
