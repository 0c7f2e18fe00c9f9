import type { ExitStatus, Reach } from "@ptyard/core"
import { clearTimeout, setImmediate, setTimeout } from "@ptyard/core/internal"
import { orUndefined } from "./errno.js"
import { endTree } from "./processes/endTree.js"
import { markVariable } from "./processes/markVariable.js"
import { type ForegroundLeader, ProcessTree } from "./processes/ProcessTree.js"
import type { Launch, OpenTerminal, Terminal, TerminalEvents } from "./terminal/Terminal.js"
import { WriteQueue } from "./terminal/WriteQueue.js"

/** How long a backend gets to report the exit of a program that is known to be gone. */
const reportMs = 3_000

/** On macOS, a program cannot finish exiting, even by SIGKILL, until its output has been read. */
const exitWaitsForReader = process.platform === "darwin"

/** A kill that is not known to have worked. */
export interface Unended {
  readonly survivors: Array<number>
  readonly message: string
}

interface Listener {
  onOutput(bytes: Uint8Array): void
  /** Once, after the last output. An error means that the status is lost. */
  onExit(status: ExitStatus | Error): void
}

/** A program in a backend's terminal, with its input and all that it starts. It needs nothing of Effect. */
export class RunningProgram {
  pid: number | undefined
  /** Undefined after exit. */
  terminal: Terminal | undefined
  hasExited = false
  isFlowing = true
  readonly tree: ProcessTree
  readonly input = new WriteQueue((bytes) => this.terminal?.write(bytes) ?? 0, "backing off")
  private ending: Promise<Unended | undefined> | undefined
  private onFinish: (() => void) | undefined

  constructor(
    reach: Reach,
    private readonly graceMs: number,
    private readonly listener: Listener,
  ) {
    this.tree = new ProcessTree(reach)
  }

  /** Done when it returns, unless the backend gives a promise. If it fails, call `abandon`. */
  start(open: OpenTerminal, launch: Launch): Promise<void> | undefined {
    const events: TerminalEvents = {
      onStart: (pid, job) => this.tree.started(pid, job),
      onOutput: this.listener.onOutput,
      onExit: (status) => this.finish(status),
      processes: () => this.tree.members(),
    }
    const adopt = (terminal: Terminal): void => {
      this.pid = terminal.pid
      if (this.hasExited) terminal.close()
      else this.terminal = terminal
      if (!this.isFlowing) this.applyFlow()
    }
    const opened = open({ ...launch, env: { ...launch.env, [markVariable]: this.tree.mark } }, events)
    return "then" in opened ? opened.then(adopt) : void adopt(opened)
  }

  /** Ends whatever a failed start left. */
  async abandon(): Promise<void> {
    await endTree(this.tree, 0)
    this.tree.release()
  }

  /** Who has the terminal. Undefined after exit, or if the system won't tell. */
  foreground(): ForegroundLeader | undefined {
    return this.hasExited ? undefined : orUndefined(() => this.tree.foregroundLeader())
  }

  setFlowing(flowing: boolean): void {
    if (flowing === this.isFlowing) return
    this.isFlowing = flowing
    this.applyFlow()
  }

  /** Ends everything within reach, and waits for the exit. Calls that overlap share one kill. */
  end(): Promise<Unended | undefined> {
    this.ending ??= this.endOnce().finally(() => {
      this.ending = undefined
    })
    if (exitWaitsForReader) this.applyFlow()
    return this.ending
  }

  /** Frees the terminal, and tells the listener. */
  finish(status: ExitStatus | Error): void {
    if (this.hasExited) return
    this.hasExited = true
    this.terminal?.close()
    this.terminal = undefined
    this.tree.exited()
    this.input.close()
    this.onFinish?.()
    this.listener.onExit(status)
  }

  private applyFlow(): void {
    this.terminal?.setFlowing(this.isFlowing || (exitWaitsForReader && this.ending !== undefined))
  }

  private async endOnce(): Promise<Unended | undefined> {
    const survivors = await endTree(this.tree, this.graceMs)
    if (this.tree.blindness !== undefined)
      return {
        survivors,
        message: `The kill could not be checked, and may have left processes: ${this.tree.blindness}.`,
      }
    if (survivors.length > 0) {
      const message = `These processes outlived SIGKILL: ${survivors.join(", ")}. They are another user's, or stuck in the kernel.`
      return { survivors, message }
    }
    this.terminal?.signalled?.()
    if (!this.hasExited)
      await new Promise<void>((resolve) => {
        // The extra turn lets an exit that is already waiting be read first, if the event loop was held up.
        const giveUp = () => setImmediate(() => this.finish(new Error("The program ended, but its status was lost.")))
        const timer = setTimeout(giveUp, reportMs)
        this.onFinish = () => {
          clearTimeout(timer)
          resolve()
        }
      })
    this.tree.release()
    return undefined
  }
}
