import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Durability, DurableRecord } from "../driver/Durability.js"
import type { DriverError } from "../errors.js"
import { eventLoopTurn } from "../runtime.js"
import { Lifecycle } from "./Lifecycle.js"
import { decodeLabel } from "./label.js"
import type { Registry } from "./Registry.js"
import type { Services } from "./Services.js"

/** Makes sessions again of the programs that earlier hosts left running, or that have ended since. */
export const reattach = (
  services: Services,
  durability: Durability["Type"],
  registry: Registry,
): Effect.Effect<void, DriverError> => {
  const attach = ({ key, label, cursor }: DurableRecord) =>
    Effect.gen(function* () {
      // Some other client's program, which is not ours to touch.
      const description = Option.getOrUndefined(decodeLabel(label))
      if (description === undefined) return
      const life = yield* Lifecycle.make(services, description)
      const { terminal } = life
      terminal.replayEnd = cursor
      terminal.screen?.startProgram(description.shellNonce)
      const attached = Effect.map(durability.attach(key, terminal), (process) => ({ process, durable: process }))
      yield* Effect.onError(life.adopt(description, attached), () => life.dispose)
      registry.enter(life)
      yield* terminal.caughtUp
      if (life.info.status === "killing") services.fork(Effect.ignore(life.kill))
    }).pipe(Effect.uninterruptible)

  return Effect.gen(function* () {
    for (const record of yield* durability.list) yield* attach(record)
    // Those that have ended are to be listed as such from the start.
    yield* eventLoopTurn
  })
}
