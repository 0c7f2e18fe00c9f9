import { DriverError } from "@ptyard/core"
import { canInspect, canReach, type LocalDriverModule, localDriver, messageOf } from "@ptyard/posix"
import * as Effect from "effect/Effect"
import { bunTerminals } from "./terminals.js"

const name = "bun"

const load = Effect.try({
  try: bunTerminals,
  catch: (cause) => new DriverError({ driver: name, reason: "Unavailable", message: messageOf(cause), cause }),
})

/** Terminals from `Bun.Terminal`: the best driver under Bun, and unavailable under Node. */
export const BunDriver: LocalDriverModule = localDriver({
  name,
  capabilities: {
    resize: true,
    pause: true,
    signal: true,
    exactSignals: true,
    inspect: canInspect,
    environment: true,
    reach: canReach,
  },
  load,
})
