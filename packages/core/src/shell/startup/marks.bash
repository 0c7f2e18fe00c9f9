# Makes bash mark its prompts and commands, once `__ptyard_install` is called. The marks are described in Mark.ts.
#
# From 5.1, PROMPT_COMMAND is an array, and each element is given the command's own `$?`. Ours is a late element, which
# `PROMPT_COMMAND=...` leaves alone, and it reports the code. In older versions only the start of PS1 is sure of `$?`.
# So the code is reported there, and the hook puts the mark back when PS1 is replaced.
#
# Prompts and the hook only name our variables, which are not exported. In a child they expand to nothing.
# shellcheck disable=SC2015,SC2016,SC2034
__ptyard_osc=$'\e]133;' __ptyard_seal=";ptyard=$PTYARD_SHELL_NONCE"$'\a' __ptyard_prompts=0
__ptyard_version=$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]))
unset PTYARD_SHELL_NONCE

# Output may be redirected, so a mark is written to the terminal that is read. A chroot or gVisor may have no /dev/tty.
__ptyard_mark() {
  [[ -t 0 ]] && builtin printf %s "$__ptyard_osc$1$__ptyard_seal" >&0 2>&- ||
    builtin printf %s "$__ptyard_osc$1$__ptyard_seal" >/dev/tty
}

# The work is done in a command substitution, which is no job, runs no DEBUG trap and cannot change the shell. The shell
# itself runs no command, unless the loop is given a word to say that something needs repair.
__ptyard_reporter=__ptyard_report
__ptyard_hook='for __ptyard_word in $({ "${__ptyard_reporter-:}" || builtin echo 1 >&3; } 3>&1 >&2);'
__ptyard_hook+=' do __ptyard_repair && ((1)); done >/dev/null 2>&1'
__ptyard_slot=1000

# What the user's hooks print is no part of a command's output, so its end is marked before the first of them. Any
# command there would change the `$?` and PIPESTATUS that they see, but a redirection of a group around them does not.
# The empty loop keeps the group valid if a hook takes itself out.
__ptyard_ender=__ptyard_end_output
__ptyard_group_opens=$'{ \t \t '
__ptyard_group_closes=$'\n''for __ptyard_word in; do :; done; } 0<&0$({ "${__ptyard_ender-exit}" && :; } >/dev/null 2>&1)'
__ptyard_end_output() {
  local code=$?
  ((${#FUNCNAME[@]} > 1)) || __ptyard_mark 'A;'
  return $code
}

__ptyard_choose_marks() {
  local restore_hook='' traits=''
  ((__ptyard_version >= 404)) || traits=';nostart'
  __ptyard_in_array='' __ptyard_ended=
  if ((__ptyard_version >= 501)) && ! __ptyard_has_attribute PROMPT_COMMAND r; then
    __ptyard_in_array=yes
    # Removing a prefix that is not there hides the value of the assignment.
    restore_hook='#"${PROMPT_COMMAND[__ptyard_slot]:=$__ptyard_hook}"'
  else
    # A substitution that was put before the mark would change `$?`. Then the pattern below is `*`, and removes the code.
    __ptyard_substitution='*[$`]*'
    local code='${?##${PS1/#$__ptyard_substitution"$__ptyard_ended"*/*}}'
    __ptyard_ended='${__ptyard_osc+\[${__ptyard_osc}D;'$code';in=bash;n=\#;p=$((++__ptyard_prompts));ready=mark'$traits
    __ptyard_ended+='$__ptyard_seal\]}'
  fi
  __ptyard_started='${__ptyard_osc+${__ptyard_osc'$restore_hook'}C$__ptyard_seal}'
  [[ ! $traits ]] || __ptyard_started=
  __ptyard_ready='${__ptyard_osc+\[${__ptyard_osc'$restore_hook'}B$__ptyard_seal\]}'
  __ptyard_continued='${__ptyard_osc+\[${__ptyard_osc}B;more;p=$((++__ptyard_prompts))$__ptyard_seal\]}'
}

# Needs bash 4.4.
__ptyard_has_attribute() {
  local -
  set +u
  [[ ${!1@a} == *$2* ]]
}

# Sets `wanted` to the prompt variable $1 as it should be: between the marks $2 and $3, if it can carry them.
__ptyard_want() {
  wanted=${!1-}
  [[ $2$3 ]] || return 0
  [[ ! $2 ]] || wanted=${wanted//"$2"}
  wanted=${wanted//"$3"}
  shopt -q promptvars || return 0
  # Children would see the marks. They are left out wherever the code does not depend on them.
  if [[ $__ptyard_in_array ]] && __ptyard_has_attribute "$1" '[xr]'; then return 0; fi
  # The last character must not join with the `$` that begins a mark.
  case $wanted in
    *\\) return 0 ;;
    \$ | *[!\\]\$) wanted+='\[\]' ;;
  esac
  wanted=$2$wanted$3
}

# Calls $1 with the name of each prompt variable, and with `wanted` set for it, until it fails.
__ptyard_each_prompt() {
  local wanted
  __ptyard_want PS0 "" "$__ptyard_started" && "$1" PS0 &&
    __ptyard_want PS1 "$__ptyard_ended" "$__ptyard_ready" && "$1" PS1 &&
    __ptyard_want PS2 "" "$__ptyard_continued" && "$1" PS2 &&
    __ptyard_want_group && "$1" PROMPT_COMMAND
}
__ptyard_is_as_wanted() { [[ ${!1-} == "$wanted" ]]; }
__ptyard_set_as_wanted() { [[ ${!1-} == "$wanted" ]] || builtin printf -v "$1" %s "$wanted" || :; }

__ptyard_hook_is_last() {
  if [[ $__ptyard_in_array ]]; then
    local slots=("${!PROMPT_COMMAND[@]}")
    [[ ${slots[*]: -1} == "$__ptyard_slot" && ${PROMPT_COMMAND[__ptyard_slot]} == "$__ptyard_hook" ]]
  else
    [[ ${PROMPT_COMMAND-} == *"$__ptyard_hook" ]]
  fi
}

# If the hook has been joined to another command, then `$?` may be that command's.
__ptyard_hook_stands_alone() {
  local element found=1
  for element in "${PROMPT_COMMAND[@]}"; do
    case $element in
      "$__ptyard_hook") found=0 ;;
      *"$__ptyard_hook"*) return 1 ;;
    esac
  done
  return $found
}

# Sets `wanted` to the first hook as it should be.
__ptyard_want_group() {
  wanted=${PROMPT_COMMAND-}
  [[ $__ptyard_in_array ]] || return 0
  wanted=${wanted//"$__ptyard_group_opens"}
  wanted=${wanted//"$__ptyard_group_closes"}
  # bash-preexec takes the hooks apart and puts them together again.
  [[ ! $wanted || $wanted == *__bp_* ]] || wanted=$__ptyard_group_opens$wanted$__ptyard_group_closes
}

__ptyard_put_hook_last() {
  local slot element next=0 others=()
  if [[ $__ptyard_in_array ]]; then
    # What was appended after ours goes where it would have gone without it.
    for slot in "${!PROMPT_COMMAND[@]}"; do
      element=${PROMPT_COMMAND[slot]}
      [[ $element != "$__ptyard_hook" ]] || continue
      ((slot >= __ptyard_slot)) || next=$slot
      others[next++]=${element//"$__ptyard_hook"/:}
    done
    PROMPT_COMMAND=()
    for slot in "${!others[@]}"; do PROMPT_COMMAND[slot]=${others[slot]}; done
    PROMPT_COMMAND[__ptyard_slot]=$__ptyard_hook
  else
    element=${PROMPT_COMMAND-}
    element=${element//$'\n'"$__ptyard_hook"}
    element=${element#"$__ptyard_hook"}
    element=${element#;}
    element=${element//"$__ptyard_hook"/:}
    builtin printf -v PROMPT_COMMAND %s "${element:+$element$'\n'}$__ptyard_hook"
  fi
}

__ptyard_repair() {
  local options=$-
  set +a
  unset __ptyard_word
  __ptyard_put_hook_last
  __ptyard_each_prompt __ptyard_set_as_wanted
  [[ $options != *a* ]] || set -a
}

# Whether the prompt variable $1 will show the marks $2 and $3, once any repair is done.
__ptyard_will_carry() {
  local wanted=${!1-}
  [[ ! $repairs ]] || __ptyard_want "$@"
  shopt -q promptvars && [[ $wanted == *"$2"*"$3"* ]]
}

# Runs in a subshell before each prompt. It fails to ask for a repair.
__ptyard_report() {
  local code=$? repairs='' traits='' number='\#'
  set +x
  # Called from one of the user's functions, it has no claim on `$?`.
  ((${#FUNCNAME[@]} == 1)) || return 0
  [[ $__ptyard_in_array ]] && __ptyard_hook_stands_alone || code=
  if ! __ptyard_hook_is_last || [[ $__ptyard_in_array && ! $code ]] || ! __ptyard_each_prompt __ptyard_is_as_wanted; then
    # A DEBUG trap would take the repair for the user's next command.
    [[ $(trap -p DEBUG) ]] || repairs=yes
  fi

  # A hook that runs after this one may yet replace PS1.
  if [[ $__ptyard_in_array ]]; then
    if __ptyard_will_carry PS1 "" "$__ptyard_ready" && __ptyard_hook_is_last; then
      traits=';ready=mark'
    elif [[ (-o emacs || -o vi) && $(builtin bind -v) == *'enable-bracketed-paste on'* ]]; then
      traits=';ready=paste;ps2'
    fi
    __ptyard_will_carry PS0 "" "$__ptyard_started" || traits+=';nostart'
    __ptyard_mark "D;$code;in=bash;n=${number@P}$traits"
  elif ! __ptyard_will_carry PS1 "$__ptyard_ended" "$__ptyard_ready" || { [[ $repairs ]] && ! __ptyard_hook_is_last; }; then
    __ptyard_mark 'D;;in=bash;nostart'
  fi
  [[ ! $repairs ]]
}
# Without this, the function would be told that there is no DEBUG trap.
declare -ft __ptyard_report

# At the first prompt, bash-preexec runs a pattern over PROMPT_COMMAND that takes an old bash many seconds if our hook is
# in there. So this short name holds the hook's place until then.
__ptyard_later() { PROMPT_COMMAND=${PROMPT_COMMAND/__ptyard_later/$__ptyard_hook}; }

# Keeps `$?`, which the first prompt may show.
__ptyard_install() {
  local code=$? options=$-
  set +a
  __ptyard_choose_marks
  if [[ ! $__ptyard_in_array && ${PROMPT_COMMAND-} == *__bp_install* ]]; then
    __ptyard_each_prompt __ptyard_set_as_wanted
    PROMPT_COMMAND+=$'\n'__ptyard_later
  else
    __ptyard_repair
  fi
  [[ $options != *a* ]] || set -a
  return $code
}
