// A host that starts programs which ignore SIGHUP, one after another, until it is killed. It prints a line after the first.
import { PtyDriver } from "@ptyard/core"
import { LocalDriver } from "@ptyard/embed"
import * as Effect from "effect/Effect"

const [name, marker = ""] = process.argv.slice(2)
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
}).pipe(
  Effect.scoped,
  Effect.provide(LocalDriver.layer(LocalDriver.names.find((one) => one === name))),
  Effect.runPromise,
)
