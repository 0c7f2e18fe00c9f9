import type { DriverError, ExitStatus, Reader, Signal, Size } from "@ptyard/core"
import type * as Exit from "effect/Exit"
import { Changes } from "../Changes.js"
import { LineDiscipline } from "./LineDiscipline.js"

/** Bytes that a terminal holds in each direction before the writer has to wait. */
export const terminalCapacity = 4_096

/** What a terminal needs of a process. */
interface Signalled {
  readonly pid: number
  readonly running: boolean
  readonly stopped: boolean
  kill(signal: Signal): void
}

/** The kernel's side of one fake terminal: its bytes in both directions, and the processes started on it. */
export class FakeTerminal<Process extends Signalled> {
  readonly changes = new Changes()
  readonly discipline = new LineDiscipline()
  /** The program first, then all that descend from it. */
  readonly processes: Array<Process> = []
  /** Those that left the terminal's session. */
  readonly detached = new Set<Process>()
  /** Those that are blocked in a read, and how many reads there have been. */
  readonly readers = new Set<Process>()
  reads = 0
  /** The program's own process group. */
  readonly sessionGroup: Array<Process> = []
  foregroundJob: Process | undefined
  /** Every byte that the host has written. */
  readonly typed: Array<Uint8Array> = []
  inputCapacity = terminalCapacity
  paused = false
  /** What a test has set, in place of what the model would answer. */
  claimedReader: Reader | undefined
  modesKnown = true
  /** Set once the program has ended or the backend is lost. No byte passes after that. */
  outcome: Exit.Exit<ExitStatus, DriverError> | undefined
  #undelivered: Array<Uint8Array> = []
  #undeliveredBytes = 0
  #delivering = false
  #closing: Exit.Exit<ExitStatus, DriverError> | undefined

  constructor(
    public size: Size,
    private readonly onOutput: (bytes: Uint8Array) => void,
  ) {}

  get open(): boolean {
    return this.#closing === undefined
  }

  /** The process group that has the terminal. */
  get foreground(): ReadonlyArray<Process> {
    const job = this.foregroundJob
    return job?.running && !job.stopped ? [job] : this.sessionGroup
  }

  get inputRoom(): number {
    return Math.max(0, this.inputCapacity - this.discipline.unread)
  }

  get outputFull(): boolean {
    return this.#undeliveredBytes >= terminalCapacity
  }

  get reader(): Reader {
    if (this.claimedReader !== undefined) return this.claimedReader
    const thread = this.foreground.find((process) => this.readers.has(process) && process.running)?.pid
    return thread === undefined || !this.open || this.discipline.readable || this.#undeliveredBytes > 0
      ? { state: "busy" }
      : { state: "reading", thread, sleeps: this.reads }
  }

  print(bytes: Uint8Array): void {
    this.#send(this.discipline.show(bytes))
  }

  type(bytes: Uint8Array): void {
    this.typed.push(new Uint8Array(bytes))
    const { echo, signals } = this.discipline.type(bytes)
    this.#send(echo)
    for (const signal of signals) this.signalForeground(signal)
    this.changes.announce()
  }

  read(limit: number): Uint8Array {
    const bytes = this.discipline.read(limit)
    this.changes.announce()
    return bytes
  }

  resize({ cols, rows }: Size): void {
    if (cols === this.size.cols && rows === this.size.rows) return
    this.size = { cols, rows }
    this.signalForeground("SIGWINCH")
  }

  signalForeground(signal: Signal): void {
    for (const process of [...this.foreground]) process.kill(signal)
  }

  setPaused(paused: boolean): void {
    this.paused = paused
    this.#deliver()
  }

  /** Delivers what is left, paused or not, and only then makes the outcome known. */
  close(outcome: Exit.Exit<ExitStatus, DriverError>): void {
    this.#closing ??= outcome
    this.#deliver()
  }

  #send(bytes: Uint8Array): void {
    if (!this.open || bytes.length === 0) return
    this.#undelivered.push(bytes)
    this.#undeliveredBytes += bytes.length
    this.#deliver()
  }

  #deliver(): void {
    // The host may pause, resume or write from inside `onOutput`.
    if (this.#delivering) return
    this.#delivering = true
    while (!this.paused || !this.open) {
      const bytes = this.#undelivered.shift()
      if (bytes === undefined) break
      this.#undeliveredBytes -= bytes.length
      this.onOutput(bytes)
    }
    this.#delivering = false
    this.outcome = this.#closing
    this.changes.announce()
  }
}
