import { type Session, signalNumbers } from "@ptyard/core"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { CommandError } from "../Command.js"

export const formats = ["raw", "text", "screen"] as const
export type Format = (typeof formats)[number]

/** Completes once stdout has taken the data, which is what paces the program. */
const write = (data: string | Uint8Array): Effect.Effect<void, CommandError> =>
  Effect.async((resume) => {
    process.stdout.write(data, (error) => {
      if (!error) return resume(Effect.void)
      // A reader that has had enough, such as head, ends any other program quietly, by SIGPIPE.
      const isClosed = "code" in error && error.code === "EPIPE"
      const failure = isClosed
        ? { message: "", status: 128 + signalNumbers.SIGPIPE }
        : { message: `Cannot write the output: ${error.message}.` }
      resume(new CommandError(failure))
    })
  })

/** Copies a session's output to stdout, to its end. For `raw`, the session must have been spawned with `tap`. */
export const print = (session: Session, format: Format): Effect.Effect<void, { readonly message: string }> => {
  if (format === "raw")
    return Stream.runForEachChunk(session.bytes, (parts) => write(Buffer.concat(Chunk.toReadonlyArray(parts))))
  if (format === "text")
    return Stream.runForEachChunk(session.followLines, (lines) =>
      write(Chunk.reduce(lines, "", (all, { text }) => `${all}${text}\n`)),
    )
  return Effect.andThen(Effect.ignore(session.exit), session.screen).pipe(
    Effect.flatMap(({ text }) => write(text && `${text}\n`)),
  )
}
