import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { DurableProcess } from "../driver/Durability.js"
import type { PtyProcess, Size } from "../driver/PtyDriver.js"
import { TerminateError } from "../errors.js"
import { whenThereIsTime } from "../eventLoop.js"
import { orLog } from "../telemetry.js"

/** What a driver gives for a program that it has started, or found again. */
export type Spawned = { readonly process: PtyProcess; readonly durable?: DurableProcess }

/** One program that a session started, and whatever it started in turn. It may outlast the session. */
export class Run {
  readonly process: PtyProcess
  /** The same process, if it outlives the host. */
  readonly durable: DurableProcess | undefined
  readonly scope: Scope.CloseableScope
  /** The size that the program was last told. */
  size: Size
  /** Its scope has been closed, so nothing may be asked of the process any more. */
  isFreed = false

  private constructor({ process, durable }: Spawned, size: Size, scope: Scope.CloseableScope) {
    this.process = process
    this.durable = durable
    this.size = size
    this.scope = scope
  }

  /** Starts a program in a scope of its own, which is closed at once if the start fails or is interrupted. */
  static open<E>(start: Effect.Effect<Spawned, E, Scope.Scope>, size: Size): Effect.Effect<Run, E> {
    return Effect.uninterruptibleMask((restore) =>
      Effect.flatMap(Scope.make(), (scope) =>
        restore(Scope.extend(start, scope)).pipe(
          Effect.map((spawned) => new Run(spawned, size, scope)),
          Effect.onError((cause) => Scope.close(scope, Exit.failCause(cause))),
        ),
      ),
    )
  }

  /** Ends all its processes. It stays good for another try if some survive. */
  get terminate(): Effect.Effect<void, TerminateError> {
    return whenThereIsTime(this.process.terminate)
  }

  /** Lets go of it. That ends its program, unless the program is durable. */
  get free(): Effect.Effect<void> {
    return Effect.suspend(() => {
      this.isFreed = true
      return Scope.close(this.scope, Exit.void)
    })
  }

  /** Ends all that is left of it, and frees it unless something survives. */
  get end(): Effect.Effect<void, TerminateError> {
    return Effect.gen(this, function* () {
      if (this.isFreed) return
      yield* this.terminate
      yield* orLog("A durable program that has ended could not be forgotten")(this.durable?.forget ?? Effect.void)
      yield* this.free
    }).pipe(Effect.uninterruptible)
  }

  /** Ends what it can of a run that will get no other try, and frees it either way. */
  get abandon(): Effect.Effect<void> {
    return Effect.andThen(orLog("A program was given up before it was seen to end")(this.end), this.free)
  }
}

/** Runs every ending to its end, side by side so that their graces overlap, and then fails with all that survived. */
export const endAll = (endings: Iterable<Effect.Effect<void, TerminateError>>): Effect.Effect<void, TerminateError> =>
  Effect.flatMap(
    Effect.partition(endings, (ending) => ending, { concurrency: "unbounded" }),
    ([failures]) => {
      const [first] = failures
      if (first === undefined) return Effect.void
      const survivors = [...new Set(failures.flatMap((failure) => failure.survivors))]
      const message = `These processes could not be ended: ${survivors.join(", ")}. End them by hand.`
      return Effect.fail(
        failures.length === 1 || survivors.length === 0 ? first : new TerminateError({ survivors, message }),
      )
    },
  )
