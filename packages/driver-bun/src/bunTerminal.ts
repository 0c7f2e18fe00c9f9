import { closeSync } from "node:fs"
import { errnoOf, killedByLocal, type Launch, Master, messageOf, type OpenTerminal, openDevice } from "@ptyard/posix"
import { ensureDescriptors } from "@ptyard/posix/internal"
import type { BunRuntime, BunSpawnOptions, BunSubprocess } from "./bun.js"
import { type FoundMaster, findMaster, nextDescriptor } from "./findMaster.js"
import type { Libc } from "./libc.js"
import { Valve } from "./Valve.js"

const echoFlag = 0x8
const lineModeFlag = process.platform === "darwin" ? 0x100 : 0x2
/** What a terminal takes. The last two are opened when the program is already running, too late to refuse. */
const spawnDescriptors = 6

/** The devices of this driver's open terminals. */
const devices = new Set<string>()

const start = (bun: BunRuntime, launch: Launch, data: BunSpawnOptions["terminal"]["data"]): BunSubprocess => {
  const { command, file, args, cwd, env, size } = launch
  const options = { cwd, env, terminal: { ...size, data } }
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

/**
 * Bun starts the program and reads its output. Input and the last output go through the master's descriptor: Bun's own
 * `write` queues without bound, and its end of output waits for every grandchild.
 */
export const openBunTerminal =
  (bun: BunRuntime, libc: Libc): OpenTerminal =>
  (launch, events) => {
    let held: number | undefined
    const valve = new Valve(events.onOutput, (on) => {
      if (held !== undefined) libc.setOutput(held, on)
    })
    ensureDescriptors(spawnDescriptors)
    const expected = nextDescriptor()
    const child = start(bun, launch, (_, bytes) => {
      if (held !== undefined) valve.push(bytes)
    })
    const { pid, terminal } = child
    let found: FoundMaster | undefined
    try {
      events.onStart(pid)
      found = findMaster(libc, expected, devices)
      if (found === undefined) throw new Error("the terminal that Bun opened could not be found")
      // While this is open Bun sees no end of output, and so keeps the master open.
      held = openDevice(found.device)
    } catch (error) {
      terminal.close()
      throw error
    }
    const { fd, device } = found
    const master = new Master(fd, (bytes) => valve.push(bytes))
    const isOpen = (): boolean => held !== undefined && !terminal.closed
    devices.add(device)

    void child.exited.then((code) => {
      if (isOpen()) master.drain()
      valve.flush()
      events.onExit(child.signalCode === null ? { exitCode: code, signal: null } : killedByLocal(code - 128))
    })
    return {
      pid,
      device,
      write: (bytes) => (isOpen() ? master.write(bytes) : 0),
      resize: ({ cols, rows }) => terminal.resize(cols, rows),
      setFlowing: (flowing) => valve.setFlowing(flowing),
      isSettled: () => isOpen() && valve.isEmpty && master.read() === 0,
      modes: () => {
        const flags = terminal.localFlags
        return { echo: (flags & echoFlag) !== 0, lineMode: (flags & lineModeFlag) !== 0 }
      },
      close: () => {
        valve.close()
        if (held !== undefined) closeSync(held)
        held = undefined
        devices.delete(device)
        terminal.close()
      },
    }
  }
