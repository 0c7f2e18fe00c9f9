/** A line of the program's, or a note of ours about what is left out at that place. */
export type Shown = string | { readonly note: string }

/** How one door spells what a reply tells its reader to do next: with a tool's arguments, or with a command's flags. */
export interface Voice {
  /** Keeps the program's lines from passing for ours. It gives as many lines as it was given. */
  guard(lines: ReadonlyArray<string>): ReadonlyArray<string>
  /** Reads the lines that were left out, from this one on. */
  readOn(line: number): string
  /** Finds the lines that a filter could not show. */
  readonly searchOn: string
  /** Shows whole the lines that were cut. */
  readonly readUncut: string
  /** Waits again for the same thing. Undefined if the reader needs no telling. */
  readonly waitOn: string | undefined
  /** Makes a wait count only what follows an edit. */
  readonly since: string
  /** Answers a password prompt. Undefined if the reader needs no telling. */
  readonly giveSecret: string | undefined
  /** Enters a line, or presses a key. */
  enter(line: string): string
  press(key: string): string
  /** Runs a command in what the caller knows to be a shell. */
  readonly run: string
  /** Waits for the end of a shell's command. */
  readonly waitForEnd: string
  /** Shows the screen. */
  readonly look: string
  /** Types a line that the program has not asked for. */
  readonly typeAnyway: string
}
