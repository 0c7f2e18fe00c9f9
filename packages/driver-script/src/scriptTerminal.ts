import { spawn } from "node:child_process"
import { once } from "node:events"
import { closeSync, existsSync, readlinkSync } from "node:fs"
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises"
import type { Size } from "@ptyard/core"
import { type OpenTerminal, openDevice, stty, type Terminal, type TerminalEvents } from "@ptyard/posix"
import { activityOf, ensureDescriptors, entryOf } from "@ptyard/posix/internal"
import { become, prepare, scriptArguments, scriptEnvironment } from "./prelude.js"
import { Relay } from "./Relay.js"
import { RelayInput } from "./RelayInput.js"
import { RelayWatchdog } from "./RelayWatchdog.js"
import type { Tools } from "./tools.js"

/** How many times `isSettled` looks for `script` to come to rest. */
const settleLooks = 10

class ScriptTerminal implements Terminal {
  readonly device: string
  /** Keeps the device's name from going to another terminal between `script`'s exit and our hearing of it. */
  private readonly held: number
  private readonly input: RelayInput
  private readonly watchdog: RelayWatchdog
  private chunks = 0
  private mayPause = true
  private isClosed = false
  private resizing: Promise<unknown> = Promise.resolve()

  constructor(
    readonly pid: number,
    private readonly relay: Relay,
    events: TerminalEvents,
  ) {
    // Standard error is the one stream that the prelude never redirects.
    this.device = readlinkSync(`/proc/${entryOf(pid)}/fd/2`)
    this.held = openDevice(this.device)
    this.input = new RelayInput(relay.pid, relay.stdin)
    const flush = (): void => {
      this.mayPause = false
      relay.stdout.resume()
    }
    this.watchdog = new RelayWatchdog({
      relay: relay.pid,
      program: pid,
      isPaused: () => relay.stdout.isPaused(),
      flush,
      endWithCode: (exitCode) => void this.isQuiet().then((isQuiet) => isQuiet && relay.endWithCode(exitCode)),
      processes: events.processes,
    })
    relay.stdout.on("data", (bytes: Uint8Array) => {
      this.chunks++
      this.watchdog.lookSoon()
      events.onOutput(bytes)
    })
    relay.child.once("exit", () => {
      this.watchdog.close()
      flush()
    })
    void relay.closed.then(events.onExit)
  }

  write(bytes: Uint8Array): number {
    return this.input.write(bytes)
  }

  /** One at a time, so that the last size asked for is the one that stays. */
  async resize({ cols, rows }: Size): Promise<void> {
    const resized = this.resizing.then(() =>
      this.isClosed ? "" : stty(this.device, ["rows", `${rows}`, "cols", `${cols}`]),
    )
    this.resizing = resized.catch(() => {})
    await resized.catch((error) => {
      // The device goes with `script`, a moment before we hear of the exit.
      if (existsSync(this.device)) throw error
    })
  }

  setFlowing(flowing: boolean): void {
    if (flowing) this.relay.stdout.resume()
    else if (this.mayPause) this.relay.stdout.pause()
    this.watchdog.lookSoon()
  }

  async isSettled(): Promise<boolean> {
    return this.input.isEmpty && this.isQuiet()
  }

  /** Whether all that the program has written so far has been delivered. */
  private async isQuiet(): Promise<boolean> {
    const before = this.chunks
    // `script` does nothing about this signal but poll again, and for that the kernel hands over output in transit.
    if (!this.relay.nudge()) return false
    for (let looks = 0; activityOf(this.relay.pid) === "working"; looks++) {
      if (looks === settleLooks || this.chunks !== before) return false
      await (looks < settleLooks / 2 ? nextTurn() : sleep(1))
    }
    // Between two turns, the event loop has read whatever `script` wrote.
    await nextTurn()
    await nextTurn()
    return this.chunks === before
  }

  signalled(): void {
    this.watchdog.lookSoon()
  }

  close(): void {
    this.isClosed = true
    this.watchdog.close()
    this.relay.kill()
    closeSync(this.held)
  }
}

export const openScriptTerminal =
  (tools: Tools): OpenTerminal =>
  async (launch, events) => {
    const lastWords = become(tools, launch)
    const stdio: Array<"pipe"> = ["pipe", "pipe", "pipe", "pipe"]
    ensureDescriptors(2 * stdio.length + 2)
    // Detached, or a Ctrl-C at the host's own terminal would reach it. Its input stays open: an end would be Ctrl-D.
    const child = spawn(tools.script, scriptArguments(tools), {
      cwd: launch.cwd,
      env: scriptEnvironment(launch),
      stdio,
      detached: true,
    })
    if (child.pid === undefined) throw (await once(child, "error"))[0]
    const relay = new Relay(child, child.pid)
    try {
      relay.control.write(prepare(tools, launch))
      const pid = await relay.program()
      events.onStart(pid)
      const terminal = new ScriptTerminal(pid, relay, events)
      relay.control.write(lastWords)
      return terminal
    } catch (error) {
      relay.kill()
      throw error
    }
  }
