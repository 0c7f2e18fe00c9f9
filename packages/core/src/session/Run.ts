import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { DurableProcess } from "../driver/Durability.js"
import type { PtyProcess } from "../driver/PtyDriver.js"
import { TerminateError } from "../errors.js"

/** One program that a session started, and whatever it started in turn. It may outlast the session. */
export interface Run {
  readonly process: PtyProcess
  /** The same process, if it outlives the host. */
  readonly durable: DurableProcess | undefined
  readonly scope: Scope.CloseableScope
  /** Its scope has been closed, so nothing may be asked of the process any more. */
  isFreed: boolean
}

/** A program that has just started. */
export type Started = Pick<Run, "process" | "durable">

/** Starts a program in a scope of its own, which is closed at once if the start fails or is interrupted. */
export const openRun = <E>(start: Effect.Effect<Started, E, Scope.Scope>): Effect.Effect<Run, E> =>
  Effect.uninterruptibleMask((restore) =>
    Effect.flatMap(Scope.make(), (scope) =>
      restore(Scope.extend(start, scope)).pipe(
        Effect.map((started) => ({ ...started, scope, isFreed: false })),
        Effect.onError((cause) => Scope.close(scope, Exit.failCause(cause))),
      ),
    ),
  )

/** Lets go of a run. That ends its program, unless the program is durable. */
export const freeRun = (run: Run): Effect.Effect<void> =>
  Effect.suspend(() => {
    run.isFreed = true
    return Scope.close(run.scope, Exit.void)
  })

/** Ends all that is left of a run, and frees it. If something survives, the run stays good for another try. */
export const endRun = (run: Run): Effect.Effect<void, TerminateError> =>
  Effect.gen(function* () {
    if (run.isFreed) return
    yield* run.process.terminate
    yield* Effect.ignore(run.durable?.forget ?? Effect.void)
    yield* freeRun(run)
  }).pipe(Effect.uninterruptible)

/** Ends what it can of a run that will get no other try, and frees it either way. */
export const abandonRun = (run: Run): Effect.Effect<void> => Effect.orElse(endRun(run), () => freeRun(run))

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
