import { DriverError } from "@ptyard/core"
import { canInspect, canReach, type LocalDriverModule, localDriver, messageOf, type OpenTerminal } from "@ptyard/posix"
import * as Effect from "effect/Effect"
import { bunRuntime } from "./bun.js"
import { openBunTerminal } from "./bunTerminal.js"
import { loadLibc } from "./libc.js"

const name = "bun"

const unavailable = (message: string, cause?: unknown): DriverError =>
  new DriverError({ driver: name, reason: "Unavailable", message, cause })

const load: Effect.Effect<OpenTerminal, DriverError> = Effect.suspend(() => {
  const bun = bunRuntime()
  if (bun === undefined)
    return unavailable("The bun driver runs only under Bun. Start the host with `bun`, or use the node-pty driver.")
  if (bun.Terminal === undefined) return unavailable("This Bun has no Bun.Terminal. Run `bun upgrade`.")
  if (process.platform === "win32")
    return unavailable("The bun driver needs Linux or macOS. Run under Node, with the node-pty driver.")
  return Effect.try({
    try: () => openBunTerminal(bun, loadLibc()),
    catch: (cause) =>
      unavailable(`bun:ffi could not load the C library (${messageOf(cause)}). Use the script driver.`, cause),
  })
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
