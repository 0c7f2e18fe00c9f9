import * as Data from "effect/Data"

/** The server cannot start as asked, or its token file cannot be changed. The message says what to do. */
export class ServerError extends Data.TaggedError("ServerError")<{
  readonly message: string
  readonly cause?: unknown
}> {}

/** Makes a `ServerError` of another error, after a few words on what was being tried. */
export const because =
  (attempt: string) =>
  (cause: { readonly message: string }): ServerError =>
    new ServerError({ message: `${attempt}: ${cause.message}`, cause })
