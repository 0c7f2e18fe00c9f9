import { Machine, PtyDriver } from "@ptyard/core"
import { orUndefined, systemTable } from "@ptyard/posix/internal"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"

const trialSeconds = 20

/** Starts a child in a session of its own, and prints its pid. Should the kill miss that child, it ends by itself. */
const program = `const child = require("node:child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, ${trialSeconds}_000)"], { detached: true, stdio: "ignore" })
console.log("child " + child.pid + ".")`

/** A signal also reaches a process that has ended, until its parent collects it. The table leaves those out. */
const isAlive = (pid: number): boolean =>
  orUndefined(() => process.kill(pid, 0)) === true && orUndefined(() => systemTable?.read([pid]).length) !== 0

/** Whether a kill on this machine's driver really ends a child that has left the terminal. */
export const killEndsChildren: Effect.Effect<boolean, never, PtyDriver | Machine> = Effect.gen(function* () {
  const machine = yield* Machine
  const [cwd, env] = yield* Effect.all([machine.resolveDirectory("/"), machine.environment])
  const spec = { command: process.execPath, args: ["-e", program], cwd, env, size: { cols: 80, rows: 24 }, graceMs: 0 }
  const started = yield* Deferred.make<number>()
  let printed = ""
  const { terminate } = yield* (yield* PtyDriver).spawn({ ...spec, reach: "tree" }, (bytes) => {
    printed += Buffer.from(bytes).toString()
    const pid = /child (\d+)\./.exec(printed)?.[1]
    if (pid !== undefined) Deferred.unsafeDone(started, Effect.succeed(Number(pid)))
  })
  const child = yield* started
  if (!isAlive(child)) return false
  yield* terminate
  return !isAlive(child)
}).pipe(
  Effect.scoped,
  Effect.timeout(trialSeconds * 1_000),
  Effect.orElseSucceed(() => false),
)
