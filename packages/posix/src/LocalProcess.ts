import {
  DriverError,
  type ExitStatus,
  type ForegroundProgram,
  type PtyProcess,
  type Reader,
  type Signal,
  type Size,
  type SpawnSpec,
  type TerminalModes,
  TerminateError,
  type WriteError,
} from "@ptyard/core"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as FiberId from "effect/FiberId"
import { messageOf } from "./errno.js"
import { endTree } from "./processes/endTree.js"
import { markVariable } from "./processes/mark.js"
import { ProcessTree } from "./processes/ProcessTree.js"
import { busy, canInspect, findReader, unknown } from "./terminal/reader.js"
import { modesOf } from "./terminal/stty.js"
import type { Launch, Terminal, TerminalEvents } from "./terminal/Terminal.js"
import { WriteQueue } from "./terminal/WriteQueue.js"

/** How long a backend gets to report the exit of a program that is known to be gone. */
const reportMs = 3_000

/** Drops a directory or a login shell's dash. A title such as `npm exec @scope/tool` has neither, and stays whole. */
const programName = (command: string): string => command.replace(/^-?([^\s/]*\/(.*\/)?)?/, "")

/** Starts a program in a new terminal. It throws, or rejects, if nothing was started. */
export type OpenTerminal = (launch: Launch, events: TerminalEvents) => Terminal | Promise<Terminal>

/** The driver contract on top of any backend's terminal. */
export class LocalProcess implements PtyProcess {
  pid: number | undefined
  /** Undefined after exit. */
  private terminal: Terminal | undefined
  private readonly tree: ProcessTree
  private readonly status = Deferred.unsafeMake<ExitStatus, DriverError>(FiberId.none)
  private readonly input = new WriteQueue((bytes) => this.terminal?.write(bytes) ?? 0, "backing off")
  private readonly graceMs: number
  private hasExited = false
  private isFlowing = true
  private ending: Promise<Array<number>> | undefined
  private onExit: (() => void) | undefined

  constructor(
    private readonly driver: string,
    { reach, graceMs }: SpawnSpec,
  ) {
    this.tree = new ProcessTree(reach)
    this.graceMs = graceMs
  }

  async start(open: OpenTerminal, launch: Launch, onOutput: (bytes: Uint8Array) => void): Promise<void> {
    const events: TerminalEvents = {
      onStart: (pid) => this.tree.started(pid),
      onOutput,
      onExit: (status) => this.finish(status),
      processes: () => this.tree.members(),
    }
    try {
      const terminal = await open({ ...launch, env: { ...launch.env, [markVariable]: this.tree.mark } }, events)
      this.pid = terminal.pid
      if (this.hasExited) terminal.close()
      else this.terminal = terminal
    } catch (error) {
      await endTree(this.tree, 0)
      this.tree.release()
      throw error
    }
  }

  get exit(): Effect.Effect<ExitStatus, DriverError> {
    return Deferred.await(this.status)
  }

  write(bytes: Uint8Array): Effect.Effect<void, WriteError> {
    return this.input.write(bytes)
  }

  resize(size: Size): Effect.Effect<void, DriverError> {
    return Effect.tryPromise({
      try: async () => this.terminal?.resize(size),
      catch: (cause) => this.failure(`The terminal could not be resized: ${messageOf(cause)}`, cause),
    }).pipe(
      Effect.catchIf(
        () => this.hasExited,
        () => Effect.void,
      ),
    )
  }

  signal(name: Signal): Effect.Effect<void> {
    return Effect.sync(() => {
      this.tree.signal(name)
      this.terminal?.signalled?.()
    })
  }

  get foreground(): Effect.Effect<ForegroundProgram | undefined> {
    return Effect.sync(() => {
      const leader = this.hasExited ? undefined : this.tree.foregroundLeader()
      return leader && { pid: leader.pid, name: programName(leader.command) }
    })
  }

  readonly signalForeground = (name: Signal): Effect.Effect<void, DriverError> =>
    Effect.sync(() => {
      if (this.hasExited) return
      this.tree.signalForeground(name)
      this.terminal?.signalled?.()
    })

  setFlowing(flowing: boolean): void {
    if (flowing === this.isFlowing) return
    this.isFlowing = flowing
    this.terminal?.setFlowing(flowing)
  }

  get reader(): Effect.Effect<Reader> {
    return Effect.promise(async () => {
      const terminal = this.terminal
      if (!canInspect) return unknown
      if (terminal?.device === undefined || !this.input.isEmpty) return busy
      const reader = findReader(this.tree.foreground(), terminal.device)
      if (reader.state !== "reading") return reader
      // Asked last: a prompt is written before its read begins.
      return this.isFlowing && (await terminal.isSettled()) && this.input.isEmpty ? reader : busy
    })
  }

  get modes(): Effect.Effect<TerminalModes | undefined> {
    return Effect.promise(async () => {
      const terminal = this.terminal
      if (terminal?.modes !== undefined) return terminal.modes()
      return terminal?.device === undefined ? undefined : modesOf(terminal.device).catch(() => undefined)
    })
  }

  get terminate(): Effect.Effect<void, TerminateError> {
    return Effect.suspend(() => {
      if (this.hasExited && this.tree.isReleased) return Effect.void
      this.ending ??= this.end().finally(() => {
        this.ending = undefined
      })
      const ending = this.ending
      return Effect.flatMap(
        Effect.promise(() => ending),
        (survivors) => {
          if (survivors.length === 0) return Effect.void
          const message = `These processes outlived SIGKILL: ${survivors.join(", ")}. They are another user's, or stuck in the kernel.`
          return Effect.fail(new TerminateError({ survivors, message }))
        },
      )
    })
  }

  get hasSurvivors(): Effect.Effect<boolean> {
    return Effect.promise(() => this.tree.hasTargets())
  }

  get disown(): Effect.Effect<void> {
    return Effect.sync(() => {
      if (this.hasExited) this.tree.release()
    })
  }

  /** Ends what can be ended, and frees the terminal whatever happens. */
  get close(): Effect.Effect<void> {
    return this.terminate.pipe(
      Effect.catchAll(({ message }) => Effect.sync(() => this.finish(this.failure(message)))),
      Effect.map(() => this.tree.release()),
    )
  }

  private async end(): Promise<Array<number>> {
    const survivors = await endTree(this.tree, this.graceMs)
    if (survivors.length > 0) return survivors
    this.terminal?.signalled?.()
    if (!this.hasExited)
      await new Promise<void>((resolve) => {
        // The extra turn lets an exit that is already waiting be read first, if the event loop was held up.
        const giveUp = () =>
          setImmediate(() => this.finish(this.failure("The program ended, but its status was lost.")))
        const timer = setTimeout(giveUp, reportMs)
        this.onExit = () => {
          clearTimeout(timer)
          resolve()
        }
      })
    this.tree.release()
    return survivors
  }

  private finish(status: ExitStatus | DriverError): void {
    if (this.hasExited) return
    this.hasExited = true
    this.terminal?.close()
    this.terminal = undefined
    this.tree.exited()
    this.input.close()
    this.onExit?.()
    Deferred.unsafeDone(this.status, status instanceof DriverError ? Effect.fail(status) : Effect.succeed(status))
  }

  private failure(message: string, cause?: unknown): DriverError {
    return new DriverError({ driver: this.driver, reason: "Failed", message, cause })
  }
}
