# ptyard's completions for bash. The command itself says what may follow, so they never go out of date.
_ptyard() {
  local line=${COMP_LINE:0:COMP_POINT} words candidate
  read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  # bash replaces only what follows the last colon of a name such as test:watch.
  local word=${words[${#words[@]} - 1]}
  local typed=${word%"${word##*:}"}
  COMPREPLY=()
  while IFS=$'\t' read -r candidate _; do
    COMPREPLY+=("${candidate#"$typed"}")
  done < <("$1" completions bash "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _ptyard ptyard
