// A complete driver, as small as one can be. The backend is the `forkpty` in node-pty's native half.
//   npx -y pnpm@10 ptyard conformance --driver examples/small-driver.ts
import { closeSync } from "node:fs"
import * as Effect from "effect/Effect"
import { DriverError, killedBy } from "ptyard/core"
import { canInspect, localDriver, Master, type OpenTerminal, openDevice } from "ptyard/posix"

interface Backend {
  fork(...args: ReadonlyArray<unknown>): { fd: number; pid: number; pty: string }
  resize(fd: number, cols: number, rows: number, width: number, height: number): void
}

const openWith =
  (backend: Backend): OpenTerminal =>
  ({ file, args, env, cwd, size }, events) => {
    let isOpen = true
    let isFlowing = true

    const onExit = (code: number, signal: number) => {
      if (!isOpen) return
      // The last byte comes before the exit, paused or not.
      master.drain()
      events.onExit(signal === 0 ? { exitCode: code, signal: null } : killedBy(signal))
    }
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`)
    const [uid, gid, utf8, helper] = [-1, -1, true, ""]
    const { fd, pid, pty } = backend.fork(
      file,
      args,
      variables,
      cwd,
      size.cols,
      size.rows,
      uid,
      gid,
      utf8,
      helper,
      onExit,
    )
    events.onStart(pid)
    const master = new Master(fd, events.onOutput)
    // While the program's side is open here too, its name cannot pass to another terminal.
    const held = openDevice(pty)

    // Reading on a timer keeps this short. A driver for real use has the event loop watch the descriptor.
    const pump = () => {
      if (!isOpen) return
      if (isFlowing && master.read() > 0) setImmediate(pump)
      else setTimeout(pump, 1)
    }
    setImmediate(pump)

    return {
      pid,
      device: pty,
      write: (bytes) => master.write(bytes),
      resize: ({ cols, rows }) => backend.resize(fd, cols, rows, 0, 0),
      setFlowing: (flowing) => {
        isFlowing = flowing
      },
      isSettled: () => master.read() === 0,
      close: () => {
        isOpen = false
        closeSync(fd)
        closeSync(held)
      },
    }
  }

export default localDriver({
  name: "small",
  capabilities: {
    resize: true,
    pause: true,
    signal: true,
    exactSignals: true,
    inspect: canInspect,
    environment: true,
    reach: true,
  },
  load: Effect.tryPromise({
    try: async () => openWith(Reflect.get(await import("node-pty"), "native")),
    catch: (cause) =>
      new DriverError({ driver: "small", reason: "Unavailable", message: "Install node-pty to use it.", cause }),
  }),
}).layer
