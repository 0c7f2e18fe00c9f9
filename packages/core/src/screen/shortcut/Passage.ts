/** What a scan must know of the terminal. */
export interface Layout {
  readonly cols: number
  readonly keepTabs: boolean
  nextTabStop(x: number): number
}

/** Where the cursor is when a text starts. */
export interface Start {
  readonly x: number
  /** The text goes on with a line that has wrapped, or that its first character will wrap. */
  readonly midLine: boolean
}

/** Output that fills whole rows, and all that is left of it once they have scrolled off. */
export interface Passage {
  readonly output: string
  readonly start: Start
  readonly rows: number
  /** The work of drawing it, as so many characters. */
  readonly cost: number
  /** Its lines, each ended by a newline, and then the start of one that goes on. */
  readonly text: string
  readonly lines: number
  /** Sequences that leave the pen as the output does. */
  readonly pen: string
}

/** A text as whole rows, if it has any, and the unfinished row after them. */
export interface Scanned {
  readonly passage: Passage | undefined
  /** Output that draws that row, less any drawings of it that a later one hides. */
  readonly rest: string
  readonly restStart: Start
}
