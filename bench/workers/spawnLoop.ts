// A host that starts programs which ignore SIGHUP, one after another, until it is killed. It prints a line after the first.
import { PtyDriver } from "@ptyard/core"
import { BunDriver } from "@ptyard/driver-bun"
import { NodePtyDriver } from "@ptyard/driver-node-pty"
import { ScriptDriver } from "@ptyard/driver-script"
import * as Effect from "effect/Effect"

const [name, marker = ""] = process.argv.slice(2)
const { layer } = name === "bun" ? BunDriver : name === "script" ? ScriptDriver : NodePtyDriver
/** Bounds what a host leaves if nothing comes to kill it. */
const mostPrograms = 200

const spawn = Effect.flatMap(PtyDriver, (driver) =>
  driver.spawn(
    {
      command: "/bin/sh",
      args: ["-c", "trap '' HUP; exec sleep 86400"],
      cwd: "/",
      env: { PATH: "/usr/bin:/bin", KILLED_HOSTS: marker },
      size: { cols: 80, rows: 24 },
      reach: "session",
      graceMs: 0,
    },
    () => {},
  ),
)

await Effect.gen(function* () {
  yield* spawn
  console.log("spawning")
  yield* Effect.repeatN(spawn, mostPrograms)
}).pipe(Effect.scoped, Effect.provide(layer), Effect.runPromise)
