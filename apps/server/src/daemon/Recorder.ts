import { stat } from "node:fs/promises"
import { isAbsolute } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import {
  InvalidArgumentError,
  isFinished,
  NameTakenError,
  type Owner,
  type Session,
  type SpawnFailure,
  SpawnObserver,
  type SpawnOptions,
} from "@ptyard/core"
import { Recording } from "@ptyard/core/files"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { sequential } from "effect/ExecutionStrategy"
import * as Exit from "effect/Exit"
import { constNull } from "effect/Function"
import * as Scope from "effect/Scope"

/** A file that is being recorded to. It has no session while that is starting. */
interface Take {
  readonly close: Effect.Effect<void>
  session?: Session
}

const refusal = (problem: string) => new InvalidArgumentError({ field: "record", message: problem })

/** Records the daemon's terminals to the files that their spawns name, until each is removed. */
export class Recorder {
  /** Only the user's own daemon has one. */
  static readonly tag: Context.Tag<Recorder, Recorder> = Context.GenericTag("ptyard/server/Recorder")

  readonly #takes = new Map<string, Take>()

  constructor(private readonly files: FileSystem) {}

  /**
   * Spawns a session that is recorded. If the file cannot be written, nothing starts. If its name is taken by a session
   * that is not being recorded to this file, the error's `differs` has `record`.
   */
  spawn(owner: Owner, options: SpawnOptions, path: unknown): Effect.Effect<Session, SpawnFailure> {
    const explain = (taken: NameTakenError) =>
      Effect.flatMap(Effect.orElseSucceed(owner.get(taken.id), constNull), (session) => {
        const { id, message, differs } = taken
        if (differs === undefined || this.#takes.get(String(path))?.session === session) return taken
        return new NameTakenError({ id, message, differs: [...differs, "record"] })
      })
    return owner
      .spawn(options)
      .pipe(
        Effect.provideService(SpawnObserver, { observe: () => this.#open(path) }),
        Effect.catchTag("NameTakenError", explain),
      )
  }

  #open(path: unknown) {
    return Effect.gen(this, function* () {
      if (typeof path !== "string" || !isAbsolute(path)) return yield* refusal("record must be an absolute path")
      // A pipe with no reader would block the daemon's open, and /dev/stdout is the daemon's own.
      const existing = yield* Effect.promise(() => stat(path).catch(() => undefined))
      if (path.startsWith("/dev/std") || existing?.isFile() === false)
        return yield* refusal(`Cannot record to ${path}, which is not a plain file`)
      const earlier = this.#takes.get(path)
      if (earlier !== undefined && (earlier.session === undefined || !isFinished(yield* earlier.session.info)))
        return yield* refusal(`Another terminal is being recorded to ${path}. Choose another file`)

      const scope = yield* Effect.scopeWith((parent) => Scope.fork(parent, sequential))
      const take: Take = { close: Scope.close(scope, Exit.void) }
      this.#takes.set(path, take)
      yield* Scope.addFinalizer(
        scope,
        Effect.sync(() => this.#takes.get(path) === take && this.#takes.delete(path)),
      )
      yield* earlier?.close ?? Effect.void
      const recording = yield* Recording.open(path).pipe(
        Effect.provideService(FileSystem, this.files),
        Effect.mapError(({ message }) => refusal(message.replace(/\.$/, ""))),
        Scope.extend(scope),
      )
      return (session: Session) => {
        take.session = session
        // Nobody waits on the recording, so its failure is told where the terminal's readers will see it.
        const tell = Effect.catchAll(recording.finished, ({ message }) => {
          this.#takes.delete(path)
          return Effect.ignore(session.annotate(`\r\nptyard: The recording has stopped. ${message}\r\n`))
        })
        const follow = recording.follow(session, { outlastExits: true })
        return Effect.asVoid(Effect.andThen(follow, Effect.forkIn(Effect.interruptible(tell), scope)))
      }
    })
  }
}
