import { Machine, PtyDriver } from "@ptyard/core"
import { checkedLayer } from "@ptyard/core/internal"
import * as Cause from "effect/Cause"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import type * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type { Check, ConformanceCase } from "./Case.js"
import { conformanceCases } from "./cases/index.js"
import { Violation } from "./expectations.js"
import { likelyCause } from "./likelyCauses.js"
import { Trial } from "./Trial.js"

/** How one case went. */
export interface CaseResult {
  readonly behaviour: string
  /** The claim that was checked, which is the weaker one if the driver lacks a capability. */
  readonly name: string
  /** The missing capability that selected the weaker claim. */
  readonly without?: string
  readonly passed: boolean
  /** What was expected, what happened and the likely cause, if it failed. */
  readonly message?: string
  readonly durationMs: number
}

/** How to run the conformance suite. */
export interface ConformanceOptions {
  /** How long a case may take before it counts as hung. Default 60,000. No case passes or fails by speed otherwise. */
  readonly timeoutMs?: number | undefined
  /** The cases to run. Default: all of `conformanceCases`. */
  readonly cases?: ReadonlyArray<ConformanceCase> | undefined
  /** Hears of each result as it comes. */
  readonly onResult?: ((result: CaseResult) => void) | undefined
}

export const defaultTimeoutMs = 60_000

const describe = (cause: Cause.Cause<unknown>, hint = ""): string => {
  const error = Cause.squash(cause)
  if (error instanceof Violation) return error.message + hint
  return error instanceof Error ? `${error.name}: ${error.message}` : Cause.pretty(cause)
}

/** Gives what went wrong, if anything. It gives up on a hang without waiting for it, which may be uninterruptible. */
const attempt = (trial: Trial, work: Effect.Effect<void, unknown>, timeoutMs: number, hint = "") =>
  Effect.gen(function* () {
    const fiber = yield* Effect.forkDaemon(Effect.interruptible(work))
    return yield* Fiber.await(fiber).pipe(
      Effect.interruptible,
      Effect.timeoutOption(timeoutMs),
      Effect.map(
        Option.match({
          onNone: () =>
            `Gave up after ${timeoutMs} ms, waiting for ${trial.awaited ?? "the driver."}${trial.hasStarted ? hint : ""}`,
          onSome: (exit) => (Exit.isFailure(exit) ? describe(exit.cause, hint) : undefined),
        }),
      ),
      Effect.ensuring(Fiber.interruptFork(fiber)),
    )
  })

const findFault = (
  check: Check,
  timeoutMs: number,
  hint: string,
): Effect.Effect<string | undefined, never, PtyDriver | Machine> =>
  Effect.gen(function* () {
    const machine = yield* Machine
    const { PATH = "/usr/bin:/bin" } = yield* Effect.timeout(machine.environment, timeoutMs)
    const trial = new Trial(yield* PtyDriver, machine, PATH)
    const finish = attempt(trial, trial.finish, timeoutMs)
    const fault = yield* Effect.onInterrupt(attempt(trial, Effect.scoped(check(trial)), timeoutMs, hint), () => finish)
    const faultAtFinish = yield* finish
    return fault ?? faultAtFinish
  }).pipe(Effect.catchAllCause((cause) => Effect.succeed(describe(cause))))

/** Runs one case on the driver in context, by the real clock. It never fails: a fault is in the result. */
export const runCase = (
  { behaviour, weaker, ...full }: ConformanceCase,
  { timeoutMs = defaultTimeoutMs }: Pick<ConformanceOptions, "timeoutMs"> = {},
): Effect.Effect<CaseResult, never, PtyDriver | Machine> =>
  Effect.gen(function* () {
    const { capabilities } = yield* PtyDriver
    const fallback = weaker !== undefined && !capabilities[weaker.without] ? weaker : undefined
    const { name, check } = fallback ?? full
    const startedAt = yield* Clock.currentTimeMillis
    const message = yield* findFault(check, timeoutMs, likelyCause(behaviour, full.name))
    return {
      behaviour,
      name,
      ...(fallback && { without: fallback.without }),
      passed: message === undefined,
      ...(message !== undefined && { message }),
      durationMs: (yield* Clock.currentTimeMillis) - startedAt,
    }
  }).pipe(Effect.withClock(Clock.make()))

/** Builds a driver's layer once, and runs the conformance suite on it, a case at a time. Only the layer can fail. */
export const runConformance = <E, R>(
  driver: Layer.Layer<PtyDriver | Machine, E, R>,
  options: ConformanceOptions = {},
): Effect.Effect<ReadonlyArray<CaseResult>, E, R> =>
  Effect.forEach(options.cases ?? conformanceCases, (one) =>
    Effect.tap(runCase(one, options), (result) => Effect.sync(() => options.onResult?.(result))),
  ).pipe(Effect.provide(checkedLayer(driver)), Effect.withClock(Clock.make()))
