import {
  DriverError,
  type ExitStatus,
  type ForegroundProgram,
  type Listener,
  type PtyDriver,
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
import { Listeners } from "./ports/Listeners.js"
import { programName } from "./processes/ProcessTable.js"
import { RunningProgram } from "./RunningProgram.js"
import { busy, findReader, unknown } from "./terminal/reader.js"
import { modesOf } from "./terminal/stty.js"
import { canInspect } from "./terminal/syscalls.js"
import type { Launch, OpenTerminal } from "./terminal/Terminal.js"
import { writeTo } from "./terminal/writeTo.js"

/** The driver contract on top of a `RunningProgram`. */
export class LocalProcess implements PtyProcess {
  pid: number | undefined
  private readonly program: RunningProgram
  private readonly ports: Listeners
  private readonly status = Deferred.unsafeMake<ExitStatus, DriverError>(FiberId.none)

  constructor(
    private readonly backend: Pick<PtyDriver["Type"], "name" | "capabilities">,
    { reach, graceMs }: SpawnSpec,
    onOutput: (bytes: Uint8Array) => void,
  ) {
    const onExit = (status: ExitStatus | Error): void => {
      const lost = (error: Error) => (error instanceof DriverError ? error : this.error("Failed", error.message))
      Deferred.unsafeDone(this.status, status instanceof Error ? Effect.fail(lost(status)) : Effect.succeed(status))
    }
    this.program = new RunningProgram(reach, graceMs, { onOutput, onExit })
    this.ports = new Listeners(this.program.tree)
  }

  async start(open: OpenTerminal, launch: Launch): Promise<void> {
    try {
      await this.program.start(open, launch)
      this.pid = this.program.pid
    } catch (error) {
      await this.program.abandon()
      throw error
    }
  }

  get exit(): Effect.Effect<ExitStatus, DriverError> {
    return Deferred.await(this.status)
  }

  write(bytes: Uint8Array): Effect.Effect<void, WriteError> {
    return writeTo(this.program.input, bytes)
  }

  resize(size: Size): Effect.Effect<void, DriverError> {
    return Effect.tryPromise({
      try: async () => this.program.terminal?.resize(size),
      catch: (cause) => this.error("Failed", `The terminal could not be resized: ${messageOf(cause)}`, cause),
    }).pipe(
      Effect.catchIf(
        () => this.program.hasExited,
        () => Effect.void,
      ),
    )
  }

  signal(name: Signal): Effect.Effect<void, DriverError> {
    return this.signalling("The program", () => this.program.tree.signal(name))
  }

  readonly signalForeground = (name: Signal): Effect.Effect<void, DriverError> =>
    this.signalling("The foreground job", () => this.program.tree.signalForeground(name))

  get foreground(): Effect.Effect<ForegroundProgram | undefined> {
    return Effect.sync(() => {
      const leader = this.program.foreground()
      return leader && { pid: leader.pid, name: programName(leader.command), controlsJobs: leader.controlsJobs }
    })
  }

  get background(): Effect.Effect<ReadonlyArray<ForegroundProgram> | undefined> {
    return Effect.sync(() => {
      const members = this.program.tree.members()
      const own = members.find(({ pid }) => pid === this.pid)
      if (own === undefined || own.foreground <= 0) return undefined
      return members
        .filter(({ session, group }) => session === own.session && group !== own.group && group !== own.foreground)
        .map(({ pid, name }) => ({ pid, name }))
    })
  }

  readonly listeners = (port?: number): Effect.Effect<ReadonlyArray<Listener>, DriverError> =>
    Effect.tryPromise({
      try: () => this.ports.find(port),
      catch: (cause) =>
        this.error(
          "Unsupported",
          `The terminal's ports cannot be told: ${messageOf(cause)}. Wait for a line that the server prints.`,
          cause,
        ),
    })

  setFlowing(flowing: boolean): void {
    this.program.setFlowing(flowing)
  }

  get reader(): Effect.Effect<Reader> {
    return Effect.promise(async () => {
      const terminal = this.program.terminal
      if (!canInspect) return unknown
      if (terminal?.device === undefined || !this.program.input.isEmpty) return busy
      const reader = findReader(this.program.tree, terminal.device)
      if (reader.state !== "reading") return reader
      // Asked last: a prompt is written before its read begins.
      return this.program.isFlowing && (await terminal.isSettled()) && this.program.input.isEmpty ? reader : busy
    })
  }

  get modes(): Effect.Effect<TerminalModes | undefined> {
    return Effect.promise(async () => {
      const terminal = this.program.terminal
      if (terminal?.modes !== undefined) return terminal.modes()
      return terminal?.device === undefined ? undefined : modesOf(terminal.device).catch(() => undefined)
    })
  }

  get terminate(): Effect.Effect<void, TerminateError> {
    return Effect.suspend(() => {
      if (this.program.hasExited && this.program.tree.isReleased) return Effect.void
      return Effect.flatMap(
        Effect.promise(() => this.program.end()),
        (unended) => (unended === undefined ? Effect.void : Effect.fail(new TerminateError(unended))),
      )
    })
  }

  get hasSurvivors(): Effect.Effect<boolean> {
    return Effect.promise(() => this.program.tree.hasTargets())
  }

  get disown(): Effect.Effect<void> {
    return Effect.sync(() => {
      if (this.program.hasExited) this.program.tree.release()
    })
  }

  /** Ends what can be ended, and frees the terminal whatever happens. */
  get close(): Effect.Effect<void> {
    return this.terminate.pipe(
      Effect.catchAll(({ message }) => Effect.sync(() => this.program.finish(new Error(message)))),
      Effect.map(() => this.program.tree.release()),
    )
  }

  private signalling(whom: string, send: () => void): Effect.Effect<void, DriverError> {
    const refusal = (why: string) =>
      this.error("Unsupported", `${whom} cannot be signalled: ${why}. Send Ctrl+C, or kill the session.`)
    return Effect.try({
      try: () => {
        if (this.program.hasExited) return
        if (!this.backend.capabilities.signal) throw new Error(`the ${this.backend.name} driver has no signals here`)
        send()
        this.program.terminal?.signalled?.()
      },
      catch: (cause) => refusal(messageOf(cause)),
    })
  }

  private error(reason: DriverError["reason"], message: string, cause?: unknown): DriverError {
    return new DriverError({ driver: this.backend.name, reason, message, cause })
  }
}
