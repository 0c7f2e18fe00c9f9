import * as Schema from "effect/Schema"
import { limits } from "../limits.js"
import { Line, pageOptions } from "../lines/Line.js"
import { flag, type OptionsOf, text, wholeNumber } from "../validate.js"

export const searchOptions = {
  /** As for `grep -E`, plus `\d`, `\w`, `\s` and `\b`. Matched line by line, in linear time. */
  pattern: text(),
  ignoreCase: flag,
  /** Matches to skip; negative counts from the last. Default 0. */
  offset: pageOptions.offset,
  /** Default 500. */
  limit: pageOptions.limit,
  /** Lines to give on each side of a match. Default 0. */
  context: wholeNumber(0, limits.contextLines),
  /** Lines to pass over from the session's start, so that only later ones can match. Default 0. */
  from: wholeNumber(0),
  /** Search only what the shell command with this number printed. */
  command: pageOptions.command,
}

/** What to search for. */
export interface SearchOptions extends OptionsOf<typeof searchOptions> {
  readonly pattern: string
}

export const Match = Schema.Struct({
  ...Line.fields,
  /** Where in `text` the first match starts and ends. */
  start: Schema.Number,
  end: Schema.Number,
  /** Context. It may hold other matches, and overlap theirs. */
  before: Schema.Array(Line),
  after: Schema.Array(Line),
}).annotations({ identifier: "Match" })

/** A line that matched. */
export interface Match extends Schema.Schema.Type<typeof Match> {}

export const SearchResult = Schema.Struct({
  matches: Schema.Array(Match),
  /** The offset of the next page. Undefined on the last. */
  nextOffset: Schema.UndefinedOr(Schema.Number),
  /** False if any of the three fields below kept a line from the search. */
  complete: Schema.Boolean,
  /** Lines that are no longer kept. */
  dropped: Schema.Number,
  /** Lines too long to test with this pattern, or that were split where a match might cross. */
  skipped: Schema.Number,
  /** The number of the first line not searched, if the time budget ran out. */
  stoppedAt: Schema.UndefinedOr(Schema.Number),
}).annotations({ identifier: "SearchResult" })

/** A page of matches. No matches means "no match" only when `complete` is true. */
export interface SearchResult extends Schema.Schema.Type<typeof SearchResult> {}
