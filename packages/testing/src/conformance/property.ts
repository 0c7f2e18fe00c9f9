import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import type * as Scope from "effect/Scope"
import * as fc from "fast-check"
import { quote, Violation } from "./expectations.js"

/** Fixed, so that a driver gets the same verdict every time. */
const seed = 71_680

/** Each try at a smaller counterexample starts real programs. */
const mostShrinks = 30

/** Checks a law on generated values, and names a small one that breaks it. */
export const forAll = <A>(
  arbitrary: fc.Arbitrary<A>,
  runs: number,
  law: (value: A) => Effect.Effect<void, unknown>,
): Effect.Effect<void, never, Scope.Scope> =>
  Effect.gen(function* () {
    const run = yield* FiberSet.makeRuntimePromise()
    const property = fc.asyncProperty(fc.limitShrink(arbitrary, mostShrinks), (value) => run(law(value)))
    const { failed, counterexample, errorInstance } = yield* Effect.promise(() =>
      fc.check(property, { seed, numRuns: runs }),
    )
    const why = errorInstance instanceof Error ? errorInstance.message : String(errorInstance)
    if (failed) throw new Violation(`${why} The generated value: ${quote(counterexample?.[0])}.`)
  })
