import { randomUUID } from "node:crypto"
import { join } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { type Owner, RecordingError, Sessions, SpawnError } from "@ptyard/core"
import { Recording } from "@ptyard/core/files"
import * as Effect from "effect/Effect"
import { sequential } from "effect/ExecutionStrategy"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"

/** The registry in the context, with every spawn recorded to `TIME-ID.cast` in a directory. */
export const recordInto = (
  directory: string,
): Effect.Effect<Sessions["Type"], RecordingError, Sessions | Scope.Scope> =>
  Effect.gen(function* () {
    const sessions = yield* Sessions
    const files = yield* FileSystem
    const scope = yield* Effect.scope
    yield* files.makeDirectory(directory, { recursive: true, mode: 0o700 }).pipe(
      Effect.andThen(files.access(directory, { writable: true })),
      Effect.mapError((cause) => {
        const message = `Cannot record in ${directory} (${cause.description ?? cause.message}). Name a writable directory.`
        return new RecordingError({ path: directory, message, cause })
      }),
    )

    // The file is opened first, so that it misses no output; it gets its name once the session has an id.
    const recorded =
      (owner: Owner): Owner["spawn"] =>
      (options) =>
        Effect.uninterruptibleMask((restore) =>
          Effect.gen(function* () {
            const time = new Date().toISOString().replace(/[-:]/g, "")
            const draft = join(directory, `${time}-${randomUUID()}.cast`)
            const open = yield* Scope.fork(scope, sequential)
            const finish = Scope.close(open, Exit.void)
            const session = yield* Recording.open(draft).pipe(
              Scope.extend(open),
              Effect.provideService(FileSystem, files),
              Effect.mapError((cause) => new SpawnError({ reason: "Failed", message: cause.message, cause })),
              Effect.flatMap((recording) => Effect.tap(restore(owner.spawn(options)), (s) => recording.follow(s))),
              Effect.onError(() => Effect.andThen(finish, Effect.ignore(files.remove(draft)))),
            )
            // If this fails, the recording is still whole under its first name.
            yield* Effect.ignore(files.rename(draft, join(directory, `${time}-${session.id}.cast`)))
            yield* Effect.ignore(session.exit).pipe(
              Effect.andThen(Effect.uninterruptible(finish)),
              Effect.interruptible,
              Effect.forkIn(scope),
            )
            return session
          }),
        )

    return {
      ...sessions,
      forOwner: (name: string) =>
        Effect.map(
          sessions.forOwner(name),
          (owner): Owner => ({
            name: owner.name,
            spawn: recorded(owner),
            get: (id) => owner.get(id),
            list: owner.list,
            events: owner.events,
            close: owner.close,
          }),
        ),
    }
  }).pipe(Effect.provide(NodeFileSystem.layer))
