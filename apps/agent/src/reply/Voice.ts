import { cutNote, defuseLines } from "./text.js"

/** How a body speaks to its reader: a model that has the tools, or the user of the commands. */
export interface Voice {
  /** Marks a line as ours, and not the program's. */
  note(text: string): string
  /** Keeps the program's lines from passing for ours. */
  guard(lines: ReadonlyArray<string>): ReadonlyArray<string>
  /** How to read the lines that were left out, from this one on. */
  readOn(line: number): string
  /** How to find the lines that a filter could not show. */
  readonly searchOn: string
  /** Follows lines of which some were cut. */
  readonly cutNote: string
}

export const toolVoice: Voice = {
  note: (text) => text,
  guard: defuseLines,
  readOn: (line) => `use pty_read with offset=${line - 1} or a pattern`,
  searchOn: "use pty_read with a pattern",
  cutNote,
}
