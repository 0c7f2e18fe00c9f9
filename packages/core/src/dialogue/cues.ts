// What a line of text looks like. Only `soundsLikeWork` and the tests for careful typing know any word of a language.

/** Only one end of a line counts, and a bound keeps every test quick. */
const atEnd = (pattern: RegExp) => (line: string) => pattern.test(line.slice(-200))
const atStart = (pattern: RegExp) => (line: string) => pattern.test(line.slice(0, 400))

const anyOf = (...patterns: ReadonlyArray<RegExp>): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "u")

/** Such as `[y/N]`, `(o/n)` or `[y,n,q]?`. */
const choices = /[[(]\s*\p{L}+(?:\s*[/|,]\s*[^\s/|,\])]+\]?)+\s*[\])]\s*[:?]?\s*$/u

/** The punctuation after which a program leaves the cursor when it wants an answer. */
export const isPrompt = atEnd(
  anyOf(
    /[$:：?？؟❯]\s*$|(?<!##)#\s*$|(?<![=-]{2})>\s*$/u,
    /(?:(?<!(?:^|\W)[\d.]+)%|[›»λ➜→▶])\s+$/u,
    // A default answer, as in `package name: (app) `.
    /[:：?？]\s*[[(][^\])]*[\])]\s*$/u,
    // A line that is only `... `, `(gdb) `, `(END)` or `--More--`.
    /^\s*(?:\.\.\.|\|)\s+$|^\(\S+\)\s*$|^--\p{L}+--/u,
    choices,
  ),
)

/** A whole line that asks for something, and has the cursor below it. */
export const isQuestion = atEnd(anyOf(/[?？؟]\s*$/u, choices))

export const endsWithColon = atEnd(/[:：]\s*$/u)

/** The mark that a prompt library puts before a question that is still open, or before its options. */
export const isOpenQuestion = atStart(/^\s*[?◆]\s+\S|^\s*│\s+[●○◻◼]\s/u)

export const hasSpinner = atStart(/(?:^|\s)[⠁-⣿◐◓◑◒◴◷◶◵◜◝◞◟]\s+\S/u)

/** A line with nothing but a percentage, as in a gauge. */
export const isPercentage = atStart(/^[^\p{L}\d]*\d+%[^\p{L}\d]*$/u)

/** A percentage, or a count such as `3/20`. */
export const hasCount = atEnd(/(?:^|[^\w.])\d{1,3}(?:\.\d+)?%(?:\s|$)|\s\d+\/\d+\s*$/u)

export const hasEllipsis = atEnd(/\p{L} ?(?:\.\.\.|…)\s*$/u)

/** Such as `user@host:~$ `, and not psql's `db=# ` or a progress of `50% `. */
export const isShellPrompt = atEnd(/(?:\$|(?<![=#-])#|(?<!(?:^|\W)\d+)%|❯) $/u)

/** A prompt that only a shell or a REPL's line editor would show. A bare `> ` may be a chat's too. */
export const isCommandPrompt = atEnd(/(?:[$#%]|\S>|^\(\S+\)|^\s*\.\.\.:?|^\p{L}+ \[\d+\]:) +$/u)

/** A line whose first word is such a prompt, or Node's `> `. An arrow is more likely to point at a result. */
export const startsWithCommandPrompt = atStart(/^(?![-=]+> )(?:\S*[$#%>]|\(\S+\)) /u)

/** English for work in progress. It also fits `Billing address: `, so it may only delay a verdict. */
export const soundsLikeWork = atStart(/^\W*(?:\p{L}{2,}ing|please wait)\b(?!.*[?$#>])|\besc to interrupt\b/iu)

export const isYesOrNo = atEnd(/[[(]\s*y(?:es)?\s*(?:\/|\||,|or)\s*n(?:o)?\b[^\])]*[\])]\s*[:?]?\s*$/i)
