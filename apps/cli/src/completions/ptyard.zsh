#compdef ptyard
# ptyard's completions for zsh. The command itself says what may follow, so they never go out of date.
_ptyard() {
  local -a candidates
  candidates=(${(f)"$($words[1] completions zsh "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  candidates=(${${candidates//:/\\:}/$'\t'/:})
  if (( $#candidates )); then _describe ptyard candidates; else _files; fi
}
# From a file on the fpath, this is the body of _ptyard itself.
if [[ $funcstack[1] == _ptyard ]]; then _ptyard "$@"; else compdef _ptyard ptyard; fi
