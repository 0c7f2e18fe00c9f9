import {
  DriverError,
  type ExitStatus,
  type Reader,
  type Signal,
  type Size,
  type SpawnSpec,
  type TerminalModes,
} from "@ptyard/core"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Fiber from "effect/Fiber"
import { joinBytes, toBytes, toText } from "../bytes.js"
import { type FakeTerminal, terminalCapacity } from "./FakeTerminal.js"

/**
 * What a fake process does. If it gives an effect, the process exits when that ends, with the number that it gives
 * or else 0. If it gives nothing, the process runs on until something ends it.
 */
// biome-ignore lint/suspicious/noConfusingVoidType: a function or a generator with no `return` gives void
export type FakeProgram = (process: FakeProcess) => Effect.Effect<number | void, unknown> | void

/** What a process needs of the machine that it runs on. */
export interface Kernel {
  /** Enters a process in the table, and gives its pid. */
  register(process: FakeProcess): number
  run<A, E>(effect: Effect.Effect<A, E>): Fiber.RuntimeFiber<A, E>
}

const harmless: ReadonlyArray<Signal> = ["SIGCHLD", "SIGCONT", "SIGURG", "SIGWINCH"]
const stopping: ReadonlyArray<Signal> = ["SIGSTOP", "SIGTSTP", "SIGTTIN", "SIGTTOU"]

/** A fake process, seen from inside. A script gets one as its argument, and a test drives one by hand. */
export class FakeProcess {
  readonly pid: number
  /** What the host is told while it is in the foreground. At first, the last part of the command. */
  name: string
  /** Every signal that it has been sent, in order. */
  readonly signals: Array<Signal> = []
  /** While set, no signal ends it, so a kill fails with a `TerminateError`. */
  unkillable = false
  #status: ExitStatus | undefined
  #stopped = false
  #fiber: Fiber.RuntimeFiber<unknown, unknown> | undefined
  readonly #traps = new Map<Signal, (() => void) | "ignore">()
  readonly #terminal: FakeTerminal<FakeProcess>
  readonly #kernel: Kernel

  /** @internal */
  constructor(
    /** What the host asked for, except where the fake lacks the capability to honour it. */
    readonly spec: SpawnSpec,
    terminal: FakeTerminal<FakeProcess>,
    kernel: Kernel,
  ) {
    this.#terminal = terminal
    this.#kernel = kernel
    this.name = spec.command.slice(spec.command.lastIndexOf("/") + 1)
    this.pid = kernel.register(this)
    terminal.processes.push(this)
  }

  get running(): boolean {
    return this.#status === undefined
  }

  /** How it ended. */
  get status(): ExitStatus | undefined {
    return this.#status
  }

  /** Whether a signal such as SIGSTOP holds it. */
  get stopped(): boolean {
    return this.#stopped
  }

  get size(): Size {
    return this.#terminal.size
  }

  /** Whether the host has paused the output. */
  get paused(): boolean {
    return this.#terminal.paused
  }

  /** All that the host has written, read or not, as text. */
  get input(): string {
    return toText(this.inputBytes)
  }

  /** All that the host has written, read or not. */
  get inputBytes(): Uint8Array {
    return joinBytes(this.#terminal.typed)
  }

  /** Unread bytes at which the host's writes wait: 4,096 under a script, else no limit. 0 holds every write. */
  get inputCapacity(): number {
    return this.#terminal.inputCapacity
  }

  set inputCapacity(bytes: number) {
    this.#terminal.inputCapacity = bytes
    this.#terminal.changes.announce()
  }

  /** `reading` during `read` or `readLine`, else `busy`. Set it to answer otherwise, or to undefined to go back. */
  get reader(): Reader {
    return this.#terminal.reader
  }

  set reader(reader: Reader | undefined) {
    this.#terminal.claimedReader = reader
  }

  /** Set it as a program would, or to undefined for a terminal whose modes cannot be told. */
  get modes(): TerminalModes | undefined {
    const { echo, lineMode } = this.#terminal.discipline
    return this.#terminal.modesKnown ? { echo, lineMode } : undefined
  }

  set modes(modes: TerminalModes | undefined) {
    this.#terminal.modesKnown = modes !== undefined
    Object.assign(this.#terminal.discipline, modes)
    this.#terminal.changes.announce()
  }

  /** Like `stty raw -echo`: bytes pass unchanged both ways, and Ctrl-C is only a byte. */
  makeRaw(): void {
    this.#terminal.discipline.translates = false
    this.modes = { echo: false, lineMode: false }
  }

  /** Prints one chunk, which the host has when this returns, unless it has paused. */
  print(data: string | Uint8Array): void {
    if (this.running) this.#terminal.print(toBytes(data))
  }

  /** Prints as a real program does: in pieces, waiting while the terminal is full or the process is stopped. */
  write(data: string | Uint8Array): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      const bytes = toBytes(data)
      for (let offset = 0; offset < bytes.length; offset += terminalCapacity) {
        yield* this.until(() => !this.#stopped && !this.#terminal.outputFull)
        this.print(bytes.subarray(offset, offset + terminalCapacity))
      }
    })
  }

  /** Waits for input, and takes up to `limit` bytes: in line mode, of one line. No bytes means end of file. */
  read(limit: number = terminalCapacity): Effect.Effect<Uint8Array> {
    const terminal = this.#terminal
    return Effect.suspend(() => {
      terminal.reads += 1
      terminal.readers.add(this)
      terminal.changes.announce()
      return this.until(() => !this.#stopped && (terminal.discipline.readable || !terminal.open))
    }).pipe(
      Effect.map(() => terminal.read(limit)),
      Effect.ensuring(Effect.sync(() => terminal.readers.delete(this))),
    )
  }

  /** Waits for a line, and gives it without its ending. Undefined means end of file. */
  readonly readLine: Effect.Effect<string | undefined> = Effect.gen(this, function* () {
    const line: Array<number> = []
    for (;;) {
      const [byte] = yield* this.read(1)
      if (byte === undefined && line.length === 0) return undefined
      if (byte === undefined || byte === 10 || byte === 13) return toText(Uint8Array.from(line))
      line.push(byte)
    }
  })

  /** Waits for a condition on this process, such as `() => process.input.endsWith("\r")` or `() => process.paused`. */
  until(holds: () => boolean): Effect.Effect<void> {
    return this.#terminal.changes.until(holds)
  }

  exit(code = 0): void {
    this.#end({ exitCode: code, signal: null })
  }

  /** Sends it a signal. With no trap, that does what it does on Linux: most end the process. */
  kill(signal: Signal): void {
    if (!this.running) return
    this.signals.push(signal)
    if (signal === "SIGCONT") this.#stopped = false
    const trap = signal === "SIGKILL" || signal === "SIGSTOP" ? undefined : this.#traps.get(signal)
    if (trap !== undefined) {
      if (trap !== "ignore") trap()
    } else if (stopping.includes(signal)) {
      // The kernel lets only SIGSTOP stop the session's own process group, which no shell could continue.
      if (signal === "SIGSTOP" || !this.#terminal.sessionGroup.includes(this)) this.#stopped = true
    } else if (!harmless.includes(signal) && !this.unkillable) this.#end({ exitCode: null, signal })
    this.#terminal.changes.announce()
  }

  /** Handles or ignores a signal from now on. */
  trap(signal: Signal, handler: (() => void) | "ignore"): void {
    this.#traps.set(signal, handler)
  }

  /**
   * Starts a child. One in the same `group` gets the keys' signals, and SIGHUP at the program's exit. A background
   * `job` gets neither. A `foreground` job has the terminal until it stops or ends. A `daemon` has left the session,
   * so only a kill with reach `tree` ends it.
   */
  fork(as: "group" | "job" | "foreground" | "daemon", program?: FakeProgram): FakeProcess {
    const terminal = this.#terminal
    const child = new FakeProcess(this.spec, terminal, this.#kernel)
    if (as === "daemon" || terminal.detached.has(this)) terminal.detached.add(child)
    else if (as === "group") terminal.sessionGroup.push(child)
    else if (as === "foreground") terminal.foregroundJob = child
    child.start(program)
    return child
  }

  /** Cuts the host off, as a dropped connection does: its `exit` fails with a `DriverError`, and every process ends. */
  disconnect(message = "The fake backend was lost."): void {
    this.#terminal.close(Exit.fail(new DriverError({ driver: "fake", reason: "Disconnected", message })))
    for (const process of this.#terminal.processes) process.#end({ exitCode: null, signal: "SIGKILL" })
  }

  /** @internal */
  ignores(signal: Signal): boolean {
    return this.#traps.get(signal) === "ignore"
  }

  /** @internal */
  start(program: FakeProgram | undefined): void {
    const script = Effect.suspend(() => {
      const effect = program?.(this)
      return Effect.isEffect(effect) ? Effect.map(effect, (code) => this.exit(code ?? 0)) : Effect.void
    })
    const crash = (cause: Cause.Cause<unknown>) => {
      if (!this.running) return
      const message = `The fake program ${this.spec.command} failed: ${Cause.pretty(cause)}`
      this.#terminal.close(Exit.fail(new DriverError({ driver: "fake", reason: "Failed", message, cause })))
      this.exit(1)
    }
    this.#fiber = this.#kernel.run(Effect.catchAllCause(script, (cause) => Effect.sync(() => crash(cause))))
    if (!this.running) this.#fiber.unsafeInterruptAsFork(this.#fiber.id())
  }

  #end(status: ExitStatus): void {
    if (!this.running) return
    this.#status = status
    this.#fiber?.unsafeInterruptAsFork(this.#fiber.id())
    if (this === this.#terminal.processes[0]) {
      this.#terminal.close(Exit.succeed(status))
      this.#terminal.signalForeground("SIGHUP")
    }
    this.#terminal.changes.announce()
  }
}
