import * as Schema from "effect/Schema"
import { type OptionsOf, oneOf, wholeNumber } from "../validate.js"

export const Output = Schema.Struct({
  text: Schema.String,
  /** Where the next read starts: UTF-16 units since the session's start. */
  cursor: Schema.Number,
  /** Units between the cursor asked for and `text` that are no longer kept. */
  dropped: Schema.Number,
}).annotations({ identifier: "Output" })

/** A stretch of raw output. It never splits a surrogate pair. */
export interface Output extends Schema.Schema.Type<typeof Output> {}

export const readOptions = {
  /** Default 0. One past the end reads from the end. */
  cursor: wholeNumber(0),
  /** The most UTF-16 units in one `Output`. By default, all that is there. */
  maxLength: wholeNumber(1),
}

/** Which raw output to read. */
export interface ReadOptions extends OptionsOf<typeof readOptions> {}

export const streamOptions = {
  ...readOptions,
  /**
   * The program is paused while any `lossless` stream (the default), or every `shared` one, is half a buffer behind.
   * A `lossy` one never pauses it. A stream that falls out of the buffer learns it from `dropped`.
   */
  mode: oneOf("lossless", "shared", "lossy"),
  /**
   * Turns a flood into fewer, larger pieces. Once `after` units (default 1) have gone out in a window of `ms`, the
   * rest waits until the window ends, `maxLength` units are ready, or the program exits.
   */
  gather: Schema.Struct({ ms: wholeNumber(1, 60_000), after: Schema.optional(wholeNumber(1)) }),
}

/** How to follow raw output. */
export interface StreamOptions extends OptionsOf<typeof streamOptions> {}
