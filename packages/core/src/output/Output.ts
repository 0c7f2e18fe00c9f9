/** A stretch of raw output. It never splits a surrogate pair. */
export interface Output {
  readonly text: string
  /** Where the next read starts: UTF-16 units since the session's start. */
  readonly cursor: number
  /** Units between the cursor asked for and `text` that are no longer kept. */
  readonly dropped: number
}

/** Which raw output to read. */
export interface ReadOptions {
  /** Default 0. One past the end reads from the end. */
  readonly cursor?: number | undefined
  /** The most UTF-16 units in one `Output`. By default, all that is there. */
  readonly maxLength?: number | undefined
}

/** How to follow raw output. */
export interface StreamOptions extends ReadOptions {
  /**
   * The program is paused while any `lossless` stream (the default), or every `shared` one, is half a buffer behind.
   * A `lossy` one never pauses it. A stream that falls out of the buffer learns it from `dropped`.
   */
  readonly mode?: "lossless" | "shared" | "lossy" | undefined
  /**
   * Turns a flood into fewer, larger pieces. Once `after` units (default 1) have gone out in a window of `ms`, the
   * rest waits until the window ends, `maxLength` units are ready, or the program exits.
   */
  readonly gather?: { readonly ms: number; readonly after?: number | undefined } | undefined
}
