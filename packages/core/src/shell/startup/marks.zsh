# Makes zsh mark its prompts and commands, once `__ptyard_install` is called. The marks are described in Mark.ts.
# Every hook is given the command's own `$?`, whatever runs before it.
__ptyard_seal=";ptyard=$PTYARD_SHELL_NONCE"$'\a'
unset PTYARD_SHELL_NONCE

# A command may remove the hooks. To learn of it, the line editor is asked to watch a descriptor that is not open,
# which it reports as soon as it next waits for a key.
__ptyard_closed_descriptor=987

# The redirections keep `set -x` from showing any of this.
__ptyard_preexec() { { __ptyard_call started "$3" } &>/dev/null }
__ptyard_precmd() { { __ptyard_call ended $? } &>/dev/null }
__ptyard_editor_waits() { { __ptyard_call missed; builtin zle -F $1 } &>/dev/null }

# Runs one of the functions below, free of the user's options and traps.
__ptyard_call() {
  builtin emulate -L zsh
  builtin trap - DEBUG ZERR
  # A command or a widget may call the hooks too, and `vared` starts the line editor inside a command.
  [[ $ZSH_EVAL_CONTEXT != shfunc:shfunc ]] || __ptyard_$1 "$2"
  return 0
}

# Output may be redirected, so a mark is written to the terminal that is read. A chroot or gVisor may have no /dev/tty.
__ptyard_mark() {
  local mark=$'\e]133;'"$1$__ptyard_seal"
  [[ -t 0 ]] && builtin print -rn -u0 -- $mark || builtin print -rn -- $mark >/dev/tty
}

__ptyard_started() {
  # A line that holds only a comment runs nothing.
  [[ -n $1 ]] || return
  builtin zle -F $__ptyard_closed_descriptor __ptyard_editor_waits
  __ptyard_mark C
}

__ptyard_ended() {
  local traits=
  builtin zle -F $__ptyard_closed_descriptor
  [[ -o zle && $zle_bracketed_paste[1] == *2004h* ]] && traits=';ready=paste;ps2'
  __ptyard_mark "D;$1;in=zsh$traits"
  __ptyard_install
}

__ptyard_missed() {
  __ptyard_mark B
  __ptyard_install
}

# The end is marked before other hooks print, and the start after.
__ptyard_install() {
  builtin emulate -L zsh
  typeset -ga precmd_functions preexec_functions
  precmd_functions=(__ptyard_precmd ${precmd_functions:#__ptyard_precmd})
  preexec_functions=(${preexec_functions:#__ptyard_preexec} __ptyard_preexec)
  # Before any hook, zsh prints this to show a last line that has no newline. It is no part of the output.
  local mark=$'%{\e]133;A;%?'"$__ptyard_seal%}"
  local users=${${PROMPT_EOL_MARK-%B%S%#%s%b}//$mark}
  case ${(t)PROMPT_EOL_MARK} in
    *readonly*) ;;
    *export*) typeset -g PROMPT_EOL_MARK=$users ;;
    *) typeset -g PROMPT_EOL_MARK=$mark$users ;;
  esac
}
