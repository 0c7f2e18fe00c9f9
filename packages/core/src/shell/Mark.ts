/**
 * What a shell says about itself, as the payload of an OSC 133 or 633. Our start-up programs end each one with
 * `;ptyard=NONCE`.
 *
 * | Payload | Says |
 * |---|---|
 * | `A;CODE` | Output has ended, and a prompt begins. Ours send it ahead of the user's hooks, and so of `D` |
 * | `B` | A prompt has been drawn |
 * | `B;more` | A prompt for the rest of a command has been drawn |
 * | `B;more;error` | The line has a syntax error, and is still in the editor |
 * | `C` | A command starts |
 * | `D;CODE` | A prompt is next. `CODE` is `$?`, which is an earlier command's if the line ran nothing, or is empty |
 */
export interface Mark {
  readonly kind: string
  readonly nonce: string | undefined
  readonly code: number | undefined
  /** `more`. */
  readonly isContinuation: boolean
  /** `error`. */
  readonly isError: boolean
  /** `n=`: a number that changes whenever a command is run. */
  readonly commandNumber: string | undefined
  /** `p=`: a number that is the same when a prompt is only drawn again. */
  readonly promptNumber: string | undefined
  /** `ready=`: what will show that the prompt has been drawn, `mark` for `B` or `paste` for bracketed paste. */
  readonly readyAt: string | undefined
  /** Unless `nostart`, the next command will be marked with `C`. */
  readonly marksStart: boolean
  /** `cooked`: the shell has no line editor, so the terminal echoes a line when it is typed, not when it is read. */
  readonly isCooked: boolean
  /** `breaks`: its line editor ends each full row of an echo with a newline. */
  readonly breaksRows: boolean
  /** `ps2`: if its line editor starts again before a command does, it is asking for the rest of that command. */
  readonly editorAsksForMore: boolean
  /** `blocks`: Enter after an unfinished command only adds a line in its editor, and no mark says so. */
  readonly editsBlocks: boolean
  /** `in=`: the language of its commands. */
  readonly language: string | undefined
}

/** Any text is a mark. What it leaves out, or gets wrong, is undefined. */
export const parseMark = (payload: string): Mark => {
  const [kind = "", ...fields] = payload.split(";")
  const valueOfField = (name: string): string | undefined =>
    fields.find((field) => field.startsWith(`${name}=`))?.slice(name.length + 1)
  return {
    kind,
    nonce: valueOfField("ptyard"),
    code: /^\d+$/.test(fields[0] ?? "") ? Number(fields[0]) : undefined,
    isContinuation: fields.includes("more"),
    isError: fields.includes("error"),
    commandNumber: valueOfField("n"),
    promptNumber: valueOfField("p"),
    readyAt: valueOfField("ready"),
    marksStart: !fields.includes("nostart"),
    isCooked: fields.includes("cooked"),
    breaksRows: fields.includes("breaks"),
    editorAsksForMore: fields.includes("ps2"),
    editsBlocks: fields.includes("blocks"),
    language: valueOfField("in"),
  }
}
