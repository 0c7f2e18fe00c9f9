import * as Schema from "effect/Schema"
import { limits } from "../limits.js"
import { type OptionsOf, wholeNumber } from "../validate.js"

export const Line = Schema.Struct({
  /** Counted from 1 at the session's start. Its offset is one less. */
  number: Schema.Number,
  text: Schema.String,
}).annotations({ identifier: "Line" })

/** A line of output as a person who scrolled back would read it. */
export interface Line extends Schema.Schema.Type<typeof Line> {}

export const Position = Schema.Struct({
  line: Schema.Number,
  column: Schema.Number,
}).annotations({ identifier: "Position" })

/** A place in the lines: how many lines come before it, and how many UTF-16 units of its own line. */
export interface Position extends Schema.Schema.Type<typeof Position> {}

export const pageOptions = {
  /** Lines to skip from the session's start; negative counts from the end. Default 0. */
  offset: wholeNumber(Number.MIN_SAFE_INTEGER),
  /** Default 500. A page also ends before its text passes `limits.pageText`. */
  limit: wholeNumber(1, limits.pageLines),
  /** Only the lines that the shell command with this number printed. */
  command: wholeNumber(1),
}

/** Which lines to read. */
export interface PageOptions extends OptionsOf<typeof pageOptions> {}

export const Page = Schema.Struct({
  lines: Schema.Array(Line),
  /** Where the next page starts. Undefined on the last. */
  nextOffset: Schema.UndefinedOr(Schema.Number),
  /** Lines from the offset asked for that are no longer kept. The page starts after them. */
  dropped: Schema.Number,
  /** Lines since the session's start, kept or not. */
  total: Schema.Number,
}).annotations({ identifier: "Page" })

/** Consecutive lines. */
export interface Page extends Schema.Schema.Type<typeof Page> {}
