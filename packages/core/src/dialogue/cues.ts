// What a line of text looks like to a person. Each is a guess, which the verdict weighs with the other evidence.

/** Only the end of a line can be a prompt, and a bound keeps every test quick. */
const tail = (line: string): string => line.slice(-200)

const yesOrNo = /[[(]\s*y(?:es)?\s*(?:\/|\||,|or)\s*n(?:o)?\b[^\])]*[\])]\s*[:?]?\s*$/i
const promptEnd =
  /(?:[$#%>❯›»λ➜→▶:?]\s+|[$#>❯:?]|^\s*(?:\.\.\.|\|)\s+|^\(\S+\)\s+|[:?]\s*[[(][^\])]*[\])]\s*|\(END\)|--More--.*)$/
const request =
  /^\W*(?:please\s+)?(?:enter|type|choose|select|input|provide)\s|\b(?:press|hit)\s+\S.*\b(?:to|for|when|or)\b|\b(?:press|hit)\s+(?:any key|enter|return)\b/i
const spinner = /(?:^|\s)[⠁-⣿◐◓◑◒◴◷◶◵◜◝◞◟]\s+\S|^\s*[|/\\-]\s+\p{L}+ing\b|\besc to interrupt\b/iu
const progress =
  /^\W*(?:\p{L}{2,}ing|please wait)\b(?![^?]*\?)|(?:^|[^\w.])\d{1,3}(?:\.\d+)?%(?:\s|$)|\[queued\]|\s\d+\/\d+\s*$/iu

/** A shell's or a REPL's prompt, or a question that leaves the cursor after it. */
export const isPrompt = (beforeCursor: string): boolean => {
  const end = tail(beforeCursor)
  if (yesOrNo.test(end) || request.test(end)) return true
  // A path in a shell's prompt may well end in "ing", or a digit.
  return isShellPrompt(end) || (promptEnd.test(end) && !progress.test(end))
}

/** Such as `user@host:~$ `, and not psql's `db=# ` or a progress of `50% `. */
export const isShellPrompt = (beforeCursor: string): boolean =>
  /(?:\$|(?<![=#-])#|(?<!(?:^|\W)\d+)%|❯) $/.test(tail(beforeCursor))

/** A prompt that only a shell or a REPL's line editor would show. A bare `> ` may be a chat's too. */
export const isCommandPrompt = (beforeCursor: string): boolean =>
  /(?:[$#%]|\S>|^\(\S+\)|^\s*\.\.\.:?|^In \[\d+\]:) +$/.test(tail(beforeCursor))

/** A whole line that asks for something, and has the cursor below it. */
export const isQuestion = (line: string): boolean =>
  /\?\s*$/.test(tail(line)) || yesOrNo.test(tail(line)) || request.test(tail(line))

/** The row of a prompt library's question that is still open. */
export const isOpenQuestion = (line: string): boolean => /^\s*[?◆]\s+\S|^\s*│\s+[●○◻◼]\s/.test(line.slice(0, 200))

/** Such as `[sudo] password for ann: `, and not `Keep the password? [y/N]: `. */
export const isPasswordPrompt = (beforeCursor: string): boolean =>
  /\bpass(?:word|phrase|code)\b[^:?]*:\s*$/i.test(tail(beforeCursor)) && !isYesOrNo(beforeCursor)

export const isYesOrNo = (beforeCursor: string): boolean => yesOrNo.test(tail(beforeCursor))

/** coreutils' `-i` questions do not show their choices. */
export const asksToConfirm = (beforeCursor: string): boolean =>
  isYesOrNo(beforeCursor) || /^\w+: (?:overwrite|remove|replace|descend) .*\? $/.test(tail(beforeCursor))

export const isShortAnswer = (line: string): boolean => /^\s*(?:yes|no|all|none|quit|\S)?\s*$/i.test(line)

export const hasSpinner = (line: string): boolean => spinner.test(line.slice(0, 400))

/** A line with nothing but a percentage, as in a gauge. */
export const isPercentage = (line: string): boolean => /^\W*\d+%\W*$/.test(line)

export const showsProgress = (line: string): boolean =>
  progress.test(line.slice(0, 400)) && !isShellPrompt(line) && !isYesOrNo(line)
