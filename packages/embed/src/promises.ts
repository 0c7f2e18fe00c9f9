import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberRef from "effect/FiberRef"
import * as HashSet from "effect/HashSet"
import * as Logger from "effect/Logger"
import * as Option from "effect/Option"
import * as Runtime from "effect/Runtime"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { onRealTime } from "./onRealTime.js"
import { spareFibersFromJest } from "./underJest.js"

spareFibersFromJest()

/** Aborting rejects the call with the signal's reason, and leaves nothing of the call behind. */
export interface Abortable {
  readonly signal?: AbortSignal | undefined
}

const toStderr = Logger.withConsoleError(Logger.make(({ message }) => `ptyard: ${message}`))

/** Effect logs to standard output, which is the caller's. */
const runToExit = Runtime.runPromiseExit(
  Runtime.setFiberRef(onRealTime, FiberRef.currentLoggers, HashSet.make(toStderr)),
)

/** An error is made in a fiber, whose stack says nothing of the call that failed. So it gets the caller's. */
const withCaller = (error: unknown, { stack = "" }: Error): unknown => {
  if (error instanceof Error && "_tag" in error)
    Reflect.set(error, "stack", `${error.name}: ${error.message}${stack.slice(stack.indexOf("\n"))}`)
  return error
}

/** Rejects with the error itself, where `Effect.runPromise` would wrap it. */
export const run = async <A>(effect: Effect.Effect<A, unknown>, signal?: AbortSignal): Promise<A> => {
  signal?.throwIfAborted()
  const caller = new Error()
  const exit = await runToExit(effect, signal && { signal })
  if (Exit.isSuccess(exit)) return exit.value
  throw signal?.aborted && Cause.isInterruptedOnly(exit.cause)
    ? signal.reason
    : withCaller(Cause.originalError(Cause.squash(exit.cause)), caller)
}

/** Whether options can be copied. The copy of a number or a `RegExp` is `{}`, which the call would not refuse. */
export const canCopy = (options: unknown): options is object | undefined =>
  options === undefined || (typeof options === "object" && !(options instanceof RegExp))

/** Takes the signal out of a call's options. */
export const withoutSignal = <Options extends object>(
  given: (Options & Abortable) | undefined,
): [Options, AbortSignal | undefined] => {
  if (!canCopy(given)) return [given, undefined]
  const { signal, ...options } = given ?? {}
  return [options as Options, signal]
}

/** Calls a method whose options may hold a signal. */
export const call = <Options extends object, A>(
  method: (options: Options) => Effect.Effect<A, unknown>,
  given: (Options & Abortable) | undefined,
): Promise<A> => {
  const [options, signal] = withoutSignal(given)
  return run(method(options), signal)
}

/** Starts when it is iterated. Leaving the loop closes the stream, so it paces no program any longer. */
export const iterate = <A>(stream: Stream.Stream<A, unknown>, signal?: AbortSignal): AsyncIterable<A> => ({
  async *[Symbol.asyncIterator]() {
    const scope = Effect.runSync(Scope.make())
    try {
      const pull = await run(Scope.extend(Stream.toPull(stream), scope), signal)
      const next = Effect.catchAll(pull, Option.match({ onNone: () => Effect.succeed(undefined), onSome: Effect.fail }))
      for (let batch = await run(next, signal); batch !== undefined; batch = await run(next, signal))
        for (const item of batch) {
          signal?.throwIfAborted()
          yield item
        }
    } finally {
      await run(Scope.close(scope, Exit.void))
    }
  },
})
