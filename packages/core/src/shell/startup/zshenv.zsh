# Read by zsh in place of the user's .zshenv. It puts ZDOTDIR back, so zsh finds the user's other files by itself.
builtin source "$ZDOTDIR/marks.zsh"
if (( ${+PTYARD_SHELL_ZDOTDIR} )); then ZDOTDIR=$PTYARD_SHELL_ZDOTDIR; else unset ZDOTDIR; fi
[[ $PTYARD_SHELL_STARTUP == rc ]] || unsetopt rcs
unset PTYARD_SHELL_ZDOTDIR PTYARD_SHELL_STARTUP

# Keeps `$?`, which the first prompt may show.
__ptyard_first_prompt() {
  local code=$?
  builtin emulate -L zsh
  __ptyard_ended
  return code
}

# An event that is due runs just before the first prompt, whatever the user's files have done to the hooks. `&&` keeps
# `set -e` from acting on its status.
builtin zmodload zsh/sched && builtin sched +0 '{ __ptyard_first_prompt } &>/dev/null && { }'

if [[ -o rcs && -r ${ZDOTDIR-$HOME}/.zshenv ]]; then builtin source "${ZDOTDIR-$HOME}/.zshenv"; fi
