// Starts the planned programs, reports the `name=pid` words that they print before `ready`, and waits. When its
// input ends, it closes its scope.
import { Machine, PtyDriver } from "@ptyard/core"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { layers } from "./layers.js"

const { driver, programs, stage, dieAtOnce } = JSON.parse(process.argv[2]!)

const run = ({ script, reach, awaitExit, disown }) =>
  Effect.gen(function* () {
    const ready = yield* Deferred.make<void>()
    let text = ""
    const size = { cols: 80, rows: 24 }
    const spec = { command: "sh", args: ["-c", script], cwd: "/", env: process.env as any, size, reach, graceMs: 1_000 }
    const program = yield* (yield* PtyDriver).spawn(spec, (bytes) => {
      text += Buffer.from(bytes)
      if (text.includes("ready")) Deferred.unsafeDone(ready, Effect.void)
    })
    yield* ready
    if (awaitExit) yield* program.exit
    if (disown) yield* program.disown
    return [...text.matchAll(/"?(\w+)"?[=:](\d+)/g)].map(([, name, pid]) => [name, Number(pid)])
  })

await Effect.gen(function* () {
  const pids = Object.fromEntries((yield* Effect.forEach(programs, run)).flat())
  const staged = stage && (yield* (yield* Machine).stage(stage))
  console.log(JSON.stringify({ pids, staged, status: "ready" }))
  if (dieAtOnce) process.kill(process.pid, "SIGKILL")
  yield* Effect.async((resume) => void process.stdin.on("end", () => resume(Effect.void)).resume())
}).pipe(Effect.scoped, Effect.provide(layers[driver]), Effect.runPromise)
