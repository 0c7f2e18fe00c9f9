import { once } from "node:events"
import { type AddressInfo, createServer, type Socket } from "node:net"
import { Machine, PtyDriver } from "@ptyard/core"
import * as Effect from "effect/Effect"

/** The child is in a session of its own, and lives for as long as its connection to us. So does the program. */
const program = (port: number): string => {
  const child = `require("node:net").connect(${port}, "127.0.0.1").on("error", () => {}).resume()`
  return `require("node:child_process").spawn(process.execPath, ["-e", ${JSON.stringify(child)}], { detached: true, stdio: "ignore" })`
}

/** Whether a kill on this machine's driver really ends a child that has left the terminal. */
export const killEndsChildren: Effect.Effect<boolean, never, PtyDriver | Machine> = Effect.gen(function* () {
  const sockets: Array<Socket> = []
  const server = yield* Effect.acquireRelease(
    Effect.sync(() => createServer((socket) => sockets.push(socket.on("error", () => {}).resume()))),
    (server) =>
      Effect.sync(() => {
        server.close()
        for (const socket of sockets) socket.destroy()
      }),
  )
  yield* Effect.tryPromise(() => once(server.listen(0, "127.0.0.1"), "listening"))
  const connected = new Promise<Socket>((resolve) => server.once("connection", resolve))
  const machine = yield* Machine
  const args = ["-e", program((server.address() as AddressInfo).port)]
  const [cwd, env] = yield* Effect.all([machine.resolveDirectory("/"), machine.environment])
  const spec = { command: process.execPath, args, cwd, env, size: { cols: 80, rows: 24 }, graceMs: 0 }
  const { terminate } = yield* (yield* PtyDriver).spawn({ ...spec, reach: "tree" }, () => {})
  const socket = yield* Effect.promise(() => connected)
  const closed = new Promise<boolean>((resolve) => socket.once("close", () => resolve(true)))
  yield* terminate
  return yield* Effect.timeout(
    Effect.promise(() => closed),
    "2 seconds",
  )
}).pipe(
  Effect.scoped,
  Effect.timeout("20 seconds"),
  Effect.orElseSucceed(() => false),
)
