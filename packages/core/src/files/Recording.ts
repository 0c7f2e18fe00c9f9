import { FileSystem } from "@effect/platform/FileSystem"
import * as Chunk from "effect/Chunk"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { RecordingError } from "../errors.js"
import { isFinished } from "../info/SessionInfo.js"
import { type Tap, tapStream } from "../output/streams.js"
import { encodeUtf8 } from "../runtime.js"
import { asciicastTaps } from "../session/asciicast.js"
import type { Session } from "../session/Session.js"

/** An asciicast v2 file, for one session. It holds output and resizes, never input. */
export interface Recording {
  /**
   * Starts to record, beginning with the output that the session already has, and returns at once. With `outlastExits`,
   * a session of this process is recorded through every exit and restart, until the scope closes.
   */
  follow(session: Session, options?: { readonly outlastExits?: boolean }): Effect.Effect<void>
  /** Completes when the session has exited and all is written. A failed write ends the recording, not the session. */
  readonly finished: Effect.Effect<void, RecordingError>
}

/** A recording's lines, and what brings them to an end when its scope closes. */
interface Source {
  readonly cast: Stream.Stream<string>
  readonly end: Effect.Effect<unknown>
}

const untilExit = (session: Session): Effect.Effect<Source> =>
  Effect.map(Deferred.make<void>(), (stop) => ({
    cast: Stream.interruptWhenDeferred(session.asciicast, stop),
    end: Effect.unlessEffect(Deferred.succeed(stop, undefined), Effect.map(session.info, isFinished)),
  }))

const untilEnded = (tap: Tap<string>): Source => ({ cast: tapStream(() => tap), end: Effect.sync(tap.outlastExits()) })

const open = (path: string): Effect.Effect<Recording, RecordingError, FileSystem | Scope.Scope> =>
  Effect.gen(function* () {
    const failed = (cause: Error) =>
      new RecordingError({ path, cause, message: `Cannot record to ${path} (${cause.message}). Choose another file.` })
    const fs = yield* FileSystem
    const file = yield* Effect.mapError(fs.open(path, { flag: "a", mode: 0o600 }), failed)
    // Only once there is a session, so that a failed spawn costs no earlier recording.
    const empty = Effect.flatMap(file.stat, ({ type }) => (type === "File" ? file.truncate(0) : Effect.void))
    const finished = yield* Deferred.make<void, RecordingError>()
    let writer: { readonly end: Effect.Effect<unknown>; readonly fiber: Fiber.Fiber<unknown> } | undefined

    // Only whole lines are written, as they come, so a file cut off by a crash still plays.
    const write = (cast: Stream.Stream<string>) =>
      cast.pipe(
        Stream.chunks,
        Stream.zipWithIndex,
        Stream.runForEach(([lines, index]) =>
          Effect.andThen(index === 0 ? empty : Effect.void, file.writeAll(encodeUtf8(Chunk.join(lines, "")))),
        ),
        Effect.mapError(failed),
        Effect.intoDeferred(finished),
      )

    yield* Effect.addFinalizer(() => (writer ? Effect.andThen(writer.end, Fiber.await(writer.fiber)) : Effect.void))
    return {
      follow: (session, { outlastExits = false } = {}) =>
        Effect.gen(function* () {
          if (writer !== undefined) return
          const tap = outlastExits ? asciicastTaps.get(session)?.() : undefined
          const { cast, end } = tap === undefined ? yield* untilExit(session) : untilEnded(tap)
          writer = { end, fiber: yield* Effect.forkDaemon(Effect.interruptible(write(cast))) }
        }).pipe(Effect.uninterruptible),
      finished: Deferred.await(finished),
    }
  })

export const Recording = {
  /** Opens the file, so that a bad path fails before anything is started. A new one is readable by its owner alone. */
  open,
}
