import type { File, FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Scope from "effect/Scope"

const create = (fs: FileSystem, path: string) => fs.open(path, { flag: "ax+", mode: 0o600 })

/** A file of lines. It is only ever added to: under Bun, `File.write` ignores `seek`. */
export class Segment {
  size = 0
  /** After a failed write, nobody knows where the file ends. */
  isSound = true
  readonly close: Effect.Effect<void>
  /** Closes a file whose lines are no longer wanted. */
  readonly discard: Effect.Effect<void>
  readonly #file: File

  private constructor(file: File, scope: Scope.CloseableScope, onDiscard = Effect.void) {
    this.#file = file
    this.close = Scope.close(scope, Exit.void)
    this.discard = Effect.andThen(this.close, onDiscard)
  }

  /** A new file that outlasts this process. */
  static named(fs: FileSystem, path: string, onDiscard: Effect.Effect<void>): Effect.Effect<Segment, unknown> {
    return Effect.flatMap(Scope.make(), (scope) =>
      Effect.map(Scope.extend(create(fs, path), scope), (file) => new Segment(file, scope, onDiscard)),
    )
  }

  /** A file that nothing else can open, and that the system frees when this process lets go of it, or dies. */
  static nameless(fs: FileSystem, directory: string | undefined): Effect.Effect<Segment, unknown> {
    return Effect.gen(function* () {
      const scope = yield* Scope.make()
      const file = yield* Effect.acquireUseRelease(
        fs.makeTempDirectory({ directory, prefix: "ptyard-history-" }),
        (folder) => Scope.extend(create(fs, `${folder}/lines`), scope),
        (folder) => Effect.ignore(fs.remove(folder, { recursive: true })),
      )
      return new Segment(file, scope)
    })
  }

  /** Gives the position of the bytes. */
  append(bytes: Uint8Array): Effect.Effect<number, unknown> {
    return Effect.gen(this, function* () {
      this.isSound = false
      yield* this.#file.writeAll(bytes)
      this.isSound = true
      this.size += bytes.length
      return this.size - bytes.length
    })
  }

  read(position: number, length: number): Effect.Effect<Uint8Array, unknown> {
    return this.#file
      .seek(position, "start")
      .pipe(
        Effect.andThen(this.#file.readAlloc(length)),
        Effect.flatMap(Option.filter((bytes) => bytes.length === length)),
      )
  }
}
