import * as Effect from "effect/Effect"

/**
 * After a test file, jest 30 disables each object that was ever put in a global, as Effect puts each fiber that runs.
 * A fiber that goes on later, as in a test that ran out of time, then crashes jest before it has printed its report.
 * jest leaves an object alone if it has this key.
 */
export const spareFibersFromJest = (): void => {
  if (process.env.JEST_WORKER_ID === undefined) return
  const everyFiber: object = Object.getPrototypeOf(Effect.runFork(Effect.void))
  Reflect.set(everyFiber, Symbol.for("$$jest-protect-from-deletion"), [])
}
