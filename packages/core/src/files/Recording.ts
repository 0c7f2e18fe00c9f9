import { FileSystem } from "@effect/platform/FileSystem"
import * as Chunk from "effect/Chunk"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { RecordingError } from "../errors.js"
import { isFinished } from "../info/SessionInfo.js"
import { encodeUtf8 } from "../runtime.js"
import type { Session } from "../session/Session.js"

/** An asciicast v2 file, for one session. It holds output and resizes, never input. */
export interface Recording {
  /** Starts to record, beginning with the output that the session already has, and returns at once. */
  follow(session: Session): Effect.Effect<void>
  /** Completes when the session has exited and all is written. A failed write ends the recording, not the session. */
  readonly finished: Effect.Effect<void, RecordingError>
}

const open = (path: string): Effect.Effect<Recording, RecordingError, FileSystem | Scope.Scope> =>
  Effect.gen(function* () {
    const failed = (cause: Error) =>
      new RecordingError({ path, cause, message: `Cannot record to ${path} (${cause.message}). Choose another file.` })
    const fs = yield* FileSystem
    const file = yield* Effect.mapError(fs.open(path, { flag: "a", mode: 0o600 }), failed)
    // Only once there is a session, so that a failed spawn costs no earlier recording.
    const empty = Effect.flatMap(file.stat, ({ type }) => (type === "File" ? file.truncate(0) : Effect.void))
    const finished = yield* Deferred.make<void, RecordingError>()
    const stop = yield* Deferred.make<void>()
    let writer: { readonly session: Session; readonly fiber: Fiber.Fiber<unknown> } | undefined

    // Only whole lines are written, as they come, so a file cut off by a crash still plays.
    const write = (session: Session) =>
      session.asciicast.pipe(
        Stream.interruptWhenDeferred(stop),
        Stream.chunks,
        Stream.zipWithIndex,
        Stream.runForEach(([lines, index]) =>
          Effect.andThen(index === 0 ? empty : Effect.void, file.writeAll(encodeUtf8(Chunk.join(lines, "")))),
        ),
        Effect.mapError(failed),
        Effect.intoDeferred(finished),
      )

    yield* Effect.addFinalizer(() =>
      Effect.gen(function* () {
        if (writer === undefined) return
        if (!isFinished(yield* writer.session.info)) yield* Deferred.succeed(stop, undefined)
        yield* Fiber.await(writer.fiber)
      }),
    )
    return {
      follow: (session) =>
        Effect.gen(function* () {
          writer ??= { session, fiber: yield* Effect.forkDaemon(Effect.interruptible(write(session))) }
        }).pipe(Effect.uninterruptible),
      finished: Deferred.await(finished),
    }
  })

export const Recording = {
  /** Opens the file, so that a bad path fails before anything is started. A new one is readable by its owner alone. */
  open,
}
