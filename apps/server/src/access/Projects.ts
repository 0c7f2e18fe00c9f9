import { Machine } from "@ptyard/core"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Stream from "effect/Stream"
import * as SubscriptionRef from "effect/SubscriptionRef"
import { because, type ServerError } from "../ServerError.js"

/** The directories that clients may work in. */
export class Projects extends Context.Tag("ptyard/server/Projects")<
  Projects,
  {
    /** Canonical paths. The first is the default. */
    readonly list: Effect.Effect<ReadonlyArray<string>>
    /** Registers a directory, and gives its canonical path. */
    add(directory: string): Effect.Effect<string, ServerError>
    /** Takes a project off the list. The server then ends its terminals. */
    remove(directory: string): Effect.Effect<void>
    /** Emits after the list has changed. */
    readonly changes: Stream.Stream<unknown>
  }
>() {
  /** Starts with these directories, which must exist on the driver's machine. */
  static layer(directories: ReadonlyArray<string>): Layer.Layer<Projects, ServerError, Machine> {
    return Layer.effect(
      Projects,
      Effect.gen(function* () {
        const machine = yield* Machine
        const paths = yield* SubscriptionRef.make<ReadonlyArray<string>>([])
        const add = (directory: string) =>
          machine.resolveDirectory(directory).pipe(
            Effect.mapError(because("Cannot serve the project")),
            Effect.tap((path) => SubscriptionRef.update(paths, (all) => [...new Set([...all, path])])),
          )
        const remove = (directory: string) =>
          machine.resolveDirectory(directory).pipe(
            // It may have been deleted by now.
            Effect.orElseSucceed(() => directory),
            Effect.flatMap((path) => SubscriptionRef.update(paths, (all) => all.filter((other) => other !== path))),
          )
        yield* Effect.forEach(directories, add)
        return { list: SubscriptionRef.get(paths), add, remove, changes: paths.changes }
      }),
    )
  }
}
