import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { type PendingSession, RecordingError, type Session, Sessions, SpawnObserver } from "@ptyard/core"
import { Recording } from "@ptyard/core/files"
import * as Effect from "effect/Effect"
import { sequential } from "effect/ExecutionStrategy"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"

/** The registry in the context, with every spawn recorded to `TIME-ID.cast` in a directory. */
export const recordInto = (directory: string): Effect.Effect<Sessions["Type"], RecordingError, Sessions> =>
  Effect.gen(function* () {
    const sessions = yield* Sessions
    const files = yield* FileSystem
    yield* files.makeDirectory(directory, { recursive: true, mode: 0o700 }).pipe(
      Effect.andThen(files.access(directory, { writable: true })),
      Effect.mapError((cause) => {
        const message = `Cannot record in ${directory} (${cause.description ?? cause.message}). Name a writable directory.`
        return new RecordingError({ path: directory, message, cause })
      }),
    )

    const observe = ({ id }: PendingSession) =>
      Effect.gen(function* () {
        const path = join(directory, `${new Date().toISOString().replace(/[-:]/g, "")}-${id}.cast`)
        let hasStarted = false
        yield* Effect.addFinalizer(() => Effect.unless(Effect.ignore(files.remove(path)), () => hasStarted))
        // The file is closed at exit, since a finished session may be kept for long.
        const file = yield* Effect.scopeWith((scope) => Scope.fork(scope, sequential))
        const recording = yield* Scope.extend(Recording.open(path), file)
        const close = Effect.andThen(
          Effect.ignoreLogged(recording.finished),
          Effect.uninterruptible(Scope.close(file, Exit.void)),
        )
        yield* Effect.forkScoped(Effect.interruptible(close))
        return (session: Session) => {
          hasStarted = true
          return recording.follow(session)
        }
      }).pipe(Effect.provideService(FileSystem, files))

    const recorded = Effect.provideService(SpawnObserver, { observe })
    return { ...sessions, forOwner: (name: string) => recorded(sessions.forOwner(name)) }
  }).pipe(Effect.provide(NodeFileSystem.layer))
