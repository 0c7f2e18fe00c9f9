# shellcheck source=/dev/null
__ptyard_nonce=$PTYARD_SHELL_NONCE __ptyard_startup=$PTYARD_SHELL_STARTUP
unset PTYARD_SHELL_NONCE PTYARD_SHELL_STARTUP

case $__ptyard_startup in
  rc) [ -r ~/.bashrc ] && . ~/.bashrc ;;
  profile)
    [ -r /etc/profile ] && . /etc/profile
    if [ -r ~/.bash_profile ]; then . ~/.bash_profile
    elif [ -r ~/.bash_login ]; then . ~/.bash_login
    elif [ -r ~/.profile ]; then . ~/.profile
    fi ;;
esac
unset __ptyard_startup

__ptyard_start=$'\e]133;C;ptyard='$__ptyard_nonce$'\a'
__ptyard_end() {
  local status=$?
  printf '\e]133;D;%s;ptyard=%s\a' "$status" "$__ptyard_nonce"
  return "$status"
}
__ptyard_keep_start() {
  local status=$?
  [[ ${PS0-} == *"$__ptyard_start"* ]] || PS0=${PS0-}$__ptyard_start
  return "$status"
}
PROMPT_COMMAND=__ptyard_end$'\n'${PROMPT_COMMAND-}$'\n'__ptyard_keep_start
export -n PS0 PROMPT_COMMAND
