import * as Schema from "effect/Schema"

const explanations = {
  failed: "the command before failed",
  unknownStatus: "this shell gives no statuses, so the command before may have failed",
  stopOn: "a line of output matched the pattern to stop on",
  running: "a command is still running, and has the terminal",
  busy: "the program did not ask for input",
  password: "the terminal is at a password prompt",
  pager: "a pager has the terminal, and would take a line as its own keys",
  key: "the program is reading a single key",
  confirm: "the program is asking for yes or no",
  newReader: "a question or another program took the terminal after this call began",
  unfinished: "the shell is in the middle of a command with an open quote or block",
  leftover: "text that nobody entered stands at the prompt, and could not be cleared",
  notAdopted: "the program did not answer as bash, zsh, dash, busybox or fish would",
} as const

export type Why = keyof typeof explanations

export const explain = (why: Why): string => explanations[why]

/** Lines that were not entered, because they might have gone to the wrong reader. */
export const HeldBack = Schema.Struct({
  why: Schema.Literal(...(Object.keys(explanations) as Array<Why>)),
  /** How many. */
  lines: Schema.Number,
  /** The name of the program that has the terminal, where that is known and is not a shell at its prompt. */
  program: Schema.optional(Schema.String),
  /** The text before the cursor. */
  prompt: Schema.String,
  /** The same as a sentence. */
  message: Schema.String,
}).annotations({ identifier: "HeldBack" })
export type HeldBack = typeof HeldBack.Type

export const heldBack = (why: Why, lines: number, prompt: string, program: string | undefined): HeldBack => ({
  why,
  lines,
  ...(program !== undefined && { program }),
  prompt,
  message: `${lines === 1 ? "1 line was" : `${lines} lines were`} not entered: ${explanations[why]}.`,
})
