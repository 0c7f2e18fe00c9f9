// For test/doors. It is here because `effect` is Effect 4 only inside this package.
import { waitForFirst, Yard } from "@ptyard/effect4"
import * as Effect from "effect/Effect"
import * as ManagedRuntime from "effect/ManagedRuntime"

export const openOnEffect4 = async () => {
  const runtime = ManagedRuntime.make(Yard.layer())
  return { runtime, owner: await runtime.runPromise(Yard.use(Effect.succeed)), isEffect: Effect.isEffect, waitForFirst }
}
