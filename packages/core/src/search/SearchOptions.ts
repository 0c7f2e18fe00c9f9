import type { Line } from "../lines/Line.js"

/** What to search for. */
export interface SearchOptions {
  /** As for `grep -E`, plus `\d`, `\w`, `\s` and `\b`. Matched line by line, in linear time. */
  readonly pattern: string
  readonly ignoreCase?: boolean | undefined
  /** Matches to skip; negative counts from the last. Default 0. */
  readonly offset?: number | undefined
  /** Default 500. */
  readonly limit?: number | undefined
  /** Lines to give on each side of a match. Default 0. */
  readonly context?: number | undefined
}

/** A line that matched. */
export interface Match extends Line {
  /** Where in `text` the first match starts and ends. */
  readonly start: number
  readonly end: number
  /** Context. It may hold other matches, and overlap theirs. */
  readonly before: ReadonlyArray<Line>
  readonly after: ReadonlyArray<Line>
}

/** A page of matches. No matches means "no match" only when `complete` is true. */
export interface SearchResult {
  readonly matches: ReadonlyArray<Match>
  /** The offset of the next page. Undefined on the last. */
  readonly nextOffset: number | undefined
  /** False if any of the three fields below kept a line from the search. */
  readonly complete: boolean
  /** Lines that are no longer kept. */
  readonly dropped: number
  /** Lines too long to test with this pattern. */
  readonly skipped: number
  /** The number of the first line not searched, if the time budget ran out. */
  readonly stoppedAt: number | undefined
}
