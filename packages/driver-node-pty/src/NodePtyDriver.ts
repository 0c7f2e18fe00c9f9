import { DriverError } from "@ptyard/core"
import { canInspect, canReach, type LocalDriverModule, localDriver, type OpenTerminal } from "@ptyard/posix"
import * as Effect from "effect/Effect"
import { loadFailure, nodePtyTerminals, originalIn, unfitRuntime, usesKoffi } from "./terminals.js"
import type { Koffi } from "./windows/jobObjects.js"

const name = "node-pty"
const windows = process.platform === "win32"

const unavailable = (message: string, cause?: unknown): DriverError =>
  new DriverError({ driver: name, reason: "Unavailable", message, cause })

/** Not a literal in the `import`, or a bundler would fail on its native files, on every system. */
const koffiName = "koffi"

const loadKoffi = (): Promise<Koffi | undefined> =>
  import(koffiName).then(
    (koffi) => koffi.default,
    () => undefined,
  )

const load: Effect.Effect<OpenTerminal, DriverError> = Effect.suspend(() =>
  unfitRuntime !== undefined
    ? Effect.fail(unavailable(unfitRuntime))
    : Effect.tryPromise({
        try: async () =>
          nodePtyTerminals(originalIn(await import("node-pty")), usesKoffi ? await loadKoffi() : undefined),
        catch: (cause) => unavailable(loadFailure(cause), cause),
      }),
)

/** Terminals from node-pty's native code: the best driver under Node. node-pty is loaded when the layer is built. */
export const NodePtyDriver: LocalDriverModule = localDriver({
  name,
  capabilities: {
    resize: true,
    pause: true,
    signal: !windows,
    exactSignals: !windows,
    inspect: canInspect,
    environment: true,
    reach: canReach,
  },
  load,
})
