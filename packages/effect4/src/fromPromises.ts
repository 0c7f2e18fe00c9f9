// ptyard runs on its own Effect 3. Only Promises, signals and async iterables pass between that and Effect 4.
import * as Cause from "effect/Cause"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"

/** One of ptyard's errors, such as `Failure<SpawnError>`, as a tagged error of Effect 4 with the same fields. */
export type Failure<E> = E extends unknown
  ? Cause.YieldableError & Pick<E, Exclude<keyof E, symbol | "pipe" | "toJSON" | "toString">>
  : never

/** Anything but one of ptyard's errors is a defect. */
const failWith = <E>(error: unknown): Effect.Effect<never, Failure<E>> => {
  if (!(error instanceof Error && Predicate.hasProperty(error, "_tag") && /Error$/.test(String(error._tag))))
    return Effect.die(error)
  const Tagged = Data.TaggedError(String(error._tag))<Record<string, unknown>>
  return Effect.fail(new Tagged({ ...error, message: error.message, cause: error.cause }) as unknown as Failure<E>)
}

/**
 * An interruption aborts the call, and waits while it tidies up: a `run`, for one, first ends its command. If the call
 * has succeeded meanwhile, `undo` gets the result that nobody else will.
 */
export const fromCall = <A, E = never>(
  call: (signal: AbortSignal) => Promise<A>,
  undo?: (result: A) => Promise<unknown>,
): Effect.Effect<A, Failure<E>> =>
  Effect.callback((resume, signal) => {
    const settled = call(signal).then(
      (result) => (signal.aborted ? undo?.(result) : resume(Effect.succeed(result))),
      (error: unknown) => resume(failWith<E>(error)),
    )
    return Effect.promise(() => settled)
  })

/** Aborts as the scope closes. */
export const scopedSignal: Effect.Effect<AbortSignal, never, Scope.Scope> = Effect.map(
  Effect.acquireRelease(
    Effect.sync(() => new AbortController()),
    (controller) => Effect.sync(() => controller.abort()),
  ),
  ({ signal }) => signal,
)

/** Opens an iterable now, for as long as the scope lasts. It is pulled one item at a time, so a reader sets the pace. */
export const fromIterable = <A, E = never>(
  open: (signal: AbortSignal) => AsyncIterable<A>,
): Effect.Effect<Stream.Stream<A, Failure<E>>, never, Scope.Scope> =>
  Effect.gen(function* () {
    const controller = new AbortController()
    const iterator = open(controller.signal)[Symbol.asyncIterator]()
    yield* Effect.addFinalizer(() =>
      Effect.promise(async () => {
        // `return` waits behind a `next` that is pending, so that must be made to end first.
        controller.abort()
        await iterator.return?.()
      }),
    )
    // A pull that is interrupted leaves its item for the next.
    let pending: Promise<IteratorResult<A>> | undefined
    const next = Effect.callback<A, Failure<E> | Cause.Done>((resume, signal) => {
      pending ??= iterator.next()
      pending.then(
        (result) => {
          if (!signal.aborted) pending = undefined
          resume(result.done ? Cause.done() : Effect.succeed(result.value))
        },
        (error: unknown) => resume(controller.signal.aborted ? Cause.done() : failWith<E>(error)),
      )
    })
    return Stream.fromEffectRepeat(next) as Stream.Stream<A, Failure<E>>
  }).pipe(Effect.uninterruptible)

/** A function that gives an Effect, as the Promise API takes one. It runs with the services of whoever gives it. */
export const toCallback = <Argument, A>(
  callback: ((argument: Argument) => Effect.Effect<A, unknown>) | undefined,
): Effect.Effect<((argument: Argument, signal: AbortSignal) => Promise<A>) | undefined> =>
  Effect.map(
    Effect.context<never>(),
    (context) => callback && ((argument, signal) => Effect.runPromiseWith(context)(callback(argument), { signal })),
  )
