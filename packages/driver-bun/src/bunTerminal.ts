import { closeSync } from "node:fs"
import { errnoOf, killedByLocal, type Launch, Master, messageOf, type OpenTerminal, openDevice } from "@ptyard/posix"
import { ensureDescriptors } from "@ptyard/posix/internal"
import type { BunRuntime, BunSpawnOptions, BunSubprocess } from "./bun.js"
import { type FoundMaster, findMaster, nextDescriptor } from "./findMaster.js"
import type { Libc } from "./libc.js"
import { OutputReader } from "./OutputReader.js"

/** What a terminal takes. The last two are opened when the program is already running, too late to refuse. */
const spawnDescriptors = 6

/** The devices of this driver's open terminals. */
const devices = new Set<string>()

const start = (bun: BunRuntime, launch: Launch, data: BunSpawnOptions["terminal"]["data"]): BunSubprocess => {
  const { command, file, args, cwd, env, size, user } = launch
  const options = { cwd, env, ...user, terminal: { ...size, data } }
  try {
    return bun.spawn([file, ...args], { ...options, argv0: command })
  } catch (error) {
    // Bun gives no errno for this, but it only fails for want of descriptors or terminals.
    if (/\bPTY\b/.test(messageOf(error)) && errnoOf(error) === undefined)
      throw Object.assign(error as Error, { code: "EAGAIN" })
    // As `execvp` does for the other drivers, take a file with no #! line for a shell script.
    if (errnoOf(error) !== "ENOEXEC") throw error
    return bun.spawn(["/bin/sh", file, ...args], { ...options, argv0: "/bin/sh" })
  }
}

/** Takes the master from the terminal that Bun has just opened, and opens the program's side too. */
const takeOver = (libc: Libc, expected: number, undo: Array<() => void>): FoundMaster => {
  const found = findMaster(libc, expected, devices)
  if (found === undefined) throw new Error("the terminal that Bun opened could not be found")
  const { device } = found
  const fd = libc.duplicate(found.fd)
  undo.push(() => closeSync(fd))
  // While this is open, reading sees no end, and the device's name goes to no other terminal.
  const held = openDevice(device)
  devices.add(device)
  undo.push(() => {
    closeSync(held)
    devices.delete(device)
  })
  return { fd, device }
}

/**
 * `Bun.Terminal` starts the program, and then gives up the master. It cannot stop reading, its `write` queues without
 * bound, and its end of output waits for every grandchild. Stopping the program's output with `tcflow` is no way to
 * pause either: Linux then loses a newline now and then.
 */
export const openBunTerminal =
  (bun: BunRuntime, libc: Libc): OpenTerminal =>
  (launch, events) => {
    ensureDescriptors(spawnDescriptors)
    const expected = nextDescriptor()
    const child = start(bun, launch, (_, bytes) => events.onOutput(bytes))
    const undo: Array<() => void> = []
    const close = (): void => {
      for (const step of undo.splice(0).reverse()) step()
    }
    try {
      let found: FoundMaster
      try {
        events.onStart(child.pid)
        found = takeOver(libc, expected, undo)
      } finally {
        child.terminal.close()
      }
      const { fd, device } = found
      const master = new Master(fd, events.onOutput)
      const output = new OutputReader(bun.file(fd).stream().getReader(), events.onOutput)
      undo.push(() => output.close())

      void child.exited.then(async (code) => {
        await output.flush(() => master.drain())
        events.onExit(child.signalCode === null ? { exitCode: code, signal: null } : killedByLocal(code - 128))
      })
      return {
        pid: child.pid,
        device,
        fd,
        write: (bytes) => master.write(bytes),
        resize: (size, pixels) => libc.resize(fd, size, pixels),
        setFlowing: (flowing) => output.setFlowing(flowing),
        isSettled: async () => (await output.isEmpty()) && master.read() === 0,
        modes: () => libc.modes(fd),
        close,
      }
    } catch (error) {
      close()
      throw error
    }
  }
