import { type PtyProcess, SpawnError } from "@ptyard/core"
import { NodePtyDriver } from "@ptyard/driver-node-pty"
import * as Effect from "effect/Effect"
import { fake, inProcess, inSpec, wrap } from "./planting.js"

export const launch = {
  "ignores resize": [
    () => inProcess(() => ({ resize: () => Effect.void })),
    "has the new size once a resize returns",
    /expected "47 133", but got "24 80"/,
  ],
  "swaps rows and columns": [
    () => inSpec(({ size }) => ({ size: { cols: size.rows, rows: size.cols } })),
    "has its size from the program's first instruction",
    /but got "133 47"/,
  ],
  "resizes the newest terminal, as a reused descriptor would": [
    () => {
      let newest: PtyProcess
      return inProcess((process) => {
        newest = process
        return { resize: (size) => newest.resize(size) }
      })
    },
    "ignores a resize, a signal and a pause",
    /but got "7 11"/,
  ],
  "drops empty arguments": [
    () => inSpec(({ args }) => ({ args: args.filter(Boolean) })),
    "passes arguments exactly",
    /The arguments/,
  ],
  "adds a variable of the host's": [
    () => inSpec(({ env }) => ({ env: { ...env, HOST_SECRET: "hunter2" } })),
    "gives the program exactly its environment",
    /but got \["HOST_SECRET"\]/,
  ],
  "ignores the directory": [() => inSpec(() => ({ cwd: "/" })), "starts the program in its directory", /but got "\/"/],
  "gives no reason for a failed spawn": [
    () =>
      wrap(fake(), (driver) => ({
        spawn: (spec, onOutput) =>
          Effect.mapError(driver.spawn(spec, onOutput), ({ message }) => new SpawnError({ reason: "Failed", message })),
      })),
    "refuses a program that does not exist",
    /but got "SpawnError Failed"/,
  ],
  "passes a descriptor on to the program": [
    () => inSpec(({ args }) => ({ args: ["-c", 'exec sh "$@" 7</dev/null', "sh", ...args] }), NodePtyDriver.layer),
    "gives a program its terminal as 0, 1 and 2",
    /"7 \/dev\/null"/,
  ],
  "gives the program no controlling terminal": [
    () => inSpec(({ args }) => ({ command: "setsid", args: ["--wait", "sh", ...args] }), NodePtyDriver.layer),
    "joins stdout, stderr and /dev/tty",
    /\/dev\/tty/,
  ],
  "passes an ignored SIGPIPE on to the program": [
    () => inSpec(({ args }) => ({ args: ["-c", `trap '' PIPE; exec sh "$@"`, "sh", ...args] }), NodePtyDriver.layer),
    "reports death by a signal as that signal",
    /expected {"exitCode":null,"signal":"SIGPIPE"}/,
  ],
}
