import { DriverError } from "@ptyard/core"
import { canInspect, hasProcfs, type LocalDriverModule, localDriver, messageOf, type OpenTerminal } from "@ptyard/posix"
import * as Effect from "effect/Effect"
import { bindingOf, supportedVersion } from "./binding.js"
import { openUnixTerminal } from "./unixTerminal.js"
import { openWindowsTerminal } from "./windowsTerminal.js"

const name = "node-pty"
const windows = process.platform === "win32"

const unavailable = (message: string, cause?: unknown): DriverError =>
  new DriverError({ driver: name, reason: "Unavailable", message, cause })

const load: Effect.Effect<OpenTerminal, DriverError> = Effect.suspend(() =>
  process.versions.bun !== undefined
    ? Effect.fail(unavailable("node-pty loses output under Bun. Use the bun driver, or run under Node."))
    : Effect.tryPromise({
        try: async () => {
          const nodePty = await import("node-pty")
          return windows ? openWindowsTerminal(nodePty.spawn) : openUnixTerminal(bindingOf(nodePty))
        },
        catch: (cause) =>
          unavailable(
            `node-pty could not be loaded (${messageOf(cause).split("\n")[0]}). ` +
              `Install it with \`npm install node-pty@${supportedVersion}\`, or use the script driver.`,
            cause,
          ),
      }),
)

/** Terminals from node-pty's native code: the best driver under Node. node-pty is loaded when the layer is built. */
export const NodePtyDriver: LocalDriverModule = localDriver({
  name,
  capabilities: {
    resize: true,
    pause: true,
    signal: true,
    exactSignals: !windows,
    inspect: canInspect,
    environment: true,
    reach: hasProcfs,
  },
  load,
})
