import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { serverLimits } from "../limits.js"

/** What open responses have to say before their listener stops. Each effect completes when its response has ended. */
export class Farewells extends Context.Reference<Farewells>()("ptyard/server/Farewells", {
  defaultValue: (): Set<Effect.Effect<void>> => new Set(),
}) {}

/** For a response that lasts as long as the scope: `end` is run if its listener stops first, and must make it end. */
export const onStopping = (end: Effect.Effect<unknown>): Effect.Effect<void, never, Scope.Scope> =>
  Effect.gen(function* () {
    const [farewells, ended] = [yield* Farewells, yield* Deferred.make<void>()]
    const farewell = Effect.zipRight(end, ended)
    farewells.add(farewell)
    yield* Effect.addFinalizer(() => {
      farewells.delete(farewell)
      return Deferred.succeed(ended, undefined)
    })
  })

export const sayFarewells = (farewells: ReadonlySet<Effect.Effect<void>>): Effect.Effect<void> =>
  Effect.suspend(() => Effect.all([...farewells], { concurrency: "unbounded" })).pipe(
    Effect.interruptible,
    Effect.timeoutOption(serverLimits.farewellMs),
    Effect.asVoid,
  )
