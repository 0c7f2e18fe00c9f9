/** A line of output as a person who scrolled back would read it. */
export interface Line {
  /** Counted from 1 at the session's start. Its offset is one less. */
  readonly number: number
  readonly text: string
}

/** A place in the lines: how many lines come before it, and how many UTF-16 units of its own line. */
export interface Position {
  readonly line: number
  readonly column: number
}

/** Which lines to read. */
export interface PageOptions {
  /** Lines to skip from the session's start; negative counts from the end. Default 0. */
  readonly offset?: number | undefined
  /** Default 500. A page also ends before its text passes `limits.pageText`. */
  readonly limit?: number | undefined
}

/** Consecutive lines. */
export interface Page {
  readonly lines: ReadonlyArray<Line>
  /** Where the next page starts. Undefined on the last. */
  readonly nextOffset: number | undefined
  /** Lines from the offset asked for that are no longer kept. The page starts after them. */
  readonly dropped: number
  /** Lines since the session's start, kept or not. */
  readonly total: number
}
