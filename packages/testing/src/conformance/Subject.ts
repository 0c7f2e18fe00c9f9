import type { Capabilities, DriverError, ExitStatus, PtyProcess, Signal, WriteError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { toBytes } from "../bytes.js"
import { asExitCode, exitCode, insist, quote, sameStatus } from "./expectations.js"
import type { Transcript } from "./Transcript.js"

/** What a program needs of the case that started it. */
interface Starter {
  readonly capabilities: Capabilities
  awaiting<A, E>(what: () => string, effect: Effect.Effect<A, E>): Effect.Effect<A, E>
}

/** A program that a case has started, with the ways to wait on it. */
export class Subject {
  /** How much output there was when `exit` completed. */
  #lengthAtExit: number | undefined
  readonly #factsTaken = new Map<string, number>()

  constructor(
    private readonly trial: Starter,
    readonly process: PtyProcess,
    readonly output: Transcript,
    private readonly scope: Scope.CloseableScope,
  ) {}

  get exited(): boolean {
    return this.#lengthAtExit !== undefined
  }

  noteExit(): void {
    this.#lengthAtExit ??= this.output.length
    this.output.changes.announce()
  }

  /** Holds in every case, whatever that is about. */
  checkSilenceAfterExit(): void {
    const late = this.output.length - (this.#lengthAtExit ?? this.output.length)
    insist(late === 0, `${late} bytes of output came after the exit was reported.`)
  }

  /** Waits for something that the program must print before it exits. */
  see(what: string, holds: () => boolean): Effect.Effect<void> {
    const shown = () => `The output so far: ${quote(this.output.text.slice(-200))}.`
    return this.trial
      .awaiting(
        () => `${what}. ${shown()}`,
        this.output.changes.until(() => this.exited || holds()),
      )
      .pipe(Effect.map(() => insist(holds(), `The exit was reported before ${what}. ${shown()}`)))
  }

  /** The next value that the program reports under this name. */
  fact(name: string): Effect.Effect<string> {
    return Effect.gen(this, function* () {
      const index = this.#factsTaken.get(name) ?? 0
      this.#factsTaken.set(name, index + 1)
      yield* this.see(`the program's report "${name}"`, () => this.output.facts(name).length > index)
      return this.output.facts(name)[index] as string
    })
  }

  identity(name: string): Effect.Effect<string> {
    return this.fact(`identity ${name}`)
  }

  type(data: string | Uint8Array): Effect.Effect<void, WriteError> {
    return this.trial.awaiting(() => "a write to finish.", this.process.write(toBytes(data)))
  }

  get exit(): Effect.Effect<ExitStatus, DriverError> {
    return this.trial.awaiting(
      () => `the exit. The output ends: ${quote(this.output.text.slice(-200))}.`,
      Effect.tap(this.process.exit, () => this.noteExit()),
    )
  }

  exitsWith(code: number): Effect.Effect<void, DriverError> {
    return Effect.map(this.exit, (status) => sameStatus(status, exitCode(code)))
  }

  /** Expects death by a signal, in the form that the driver's capabilities promise. */
  diesOf(signal: Signal): Effect.Effect<void, DriverError> {
    const death = { exitCode: null, signal }
    return Effect.map(this.exit, (status) =>
      sameStatus(status, this.trial.capabilities.exactSignals ? death : asExitCode(death)),
    )
  }

  get terminate(): PtyProcess["terminate"] {
    return this.trial.awaiting(() => "terminate to return.", this.process.terminate)
  }

  /** Closes the scope of its spawn. */
  get close(): Effect.Effect<void> {
    return this.trial.awaiting(() => "the scope of a spawn to close.", Scope.close(this.scope, Exit.void))
  }
}
