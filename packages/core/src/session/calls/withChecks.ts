import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Stream from "effect/Stream"
import { checkOptions } from "../../validate.js"
import type { Session } from "../Session.js"
import { type Given, givenIn, invoke, isMethod, type Outcome } from "./Call.js"
import { forEachCall } from "./sessionCalls.js"

const checks = forEachCall((call) => {
  const checkGivenOptions = call.options && checkOptions<object>(call.options)
  return (given: Given) =>
    Either.map(
      Either.all([
        call.argument?.check(given.argument) ?? Either.void,
        checkGivenOptions?.(given.options as object) ?? Either.void,
      ]),
      () => given,
    )
})

/** Puts the table's checks in front of a session's methods, which can then trust what they are given. */
export const withChecks = (unchecked: Session): Session => {
  const members = forEachCall((call, name) => {
    if (!isMethod(call)) return unchecked[name]
    return (...args: ReadonlyArray<unknown>) => {
      const outcome = Effect.map(
        checks[name](givenIn(call, args)),
        (given): Outcome => invoke(call, unchecked[name], given),
      )
      return call.kind === "stream" ? Stream.unwrap(outcome as never) : Effect.flatten(outcome as never)
    }
  })
  return { ...members, id: unchecked.id } as Session
}
