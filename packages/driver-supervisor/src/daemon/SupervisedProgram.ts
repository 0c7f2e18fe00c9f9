import type { DriverError, Machine, PtyDriver } from "@ptyard/core"
import * as Cause from "effect/Cause"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import { asFailure, type Failure } from "../protocol/failures.js"
import { sizes } from "../protocol/frames.js"
import type { Start } from "../protocol/messages.js"
import { encodeExit, newUnitName } from "../protocol/payloads.js"
import { InputQueue } from "./InputQueue.js"
import { type Launched, type Launcher, specOf } from "./launch.js"

/** The connection that a program reports to. */
export interface Client {
  /** Whether it sends ACK. One that does not is paced by its socket alone. */
  readonly extended: boolean
  readonly congested: boolean
  started(unit: string, pid: number | undefined): void
  notStarted(error: Failure): void
  output(bytes: Uint8Array): void
  gap(offset: number, cursor: number): void
  inputTaken(): void
  exited(payload: Buffer): void
  /** Sends ERROR and hangs up. */
  dismiss(message: string): void
}

/** A program and its terminal, in the daemon. It ends when its client leaves. */
export class SupervisedProgram {
  readonly unit = newUnitName()
  readonly input = new InputQueue()
  protected client: Client | undefined
  protected launched: Launched | undefined
  /** The payload of EXIT, once the program has ended. */
  protected exit: Buffer | undefined
  /** Bytes of output so far, and how many of them the client has acknowledged. */
  protected produced = 0
  protected acknowledged = 0
  /** Set as soon as it is to be discarded, which can take the whole of its grace. */
  protected leaving = false
  readonly #start: Start
  readonly #process = Deferred.unsafeMake<Launched, Failure>(FiberId.none)
  readonly #reported = Effect.unsafeMakeLatch(false)
  readonly #unwanted = Effect.unsafeMakeLatch(false)
  readonly #gone = Effect.unsafeMakeLatch(false)
  #flowing = true

  constructor(start: Start, client: Client) {
    this.#start = start
    this.client = client
  }

  /** Waits for the start. */
  readonly process: Effect.Effect<Launched, Failure> = Deferred.await(this.#process)

  /** Ends everything within reach, and waits until the client has been told how the program ended. */
  readonly terminate: Effect.Effect<void, Failure> = this.process.pipe(
    Effect.flatMap((process) => process.terminate),
    Effect.zipRight(this.#reported.await),
  )

  /** Frees the terminal, ending whatever still runs. */
  readonly discard: Effect.Effect<void> = Effect.suspend(() => {
    this.#letGo()
    return this.#gone.await
  })

  /** Ends the program, tells its client how, and keeps nothing. */
  readonly forget: Effect.Effect<void, Failure> = Effect.suspend(() => {
    this.leaving = true
    return Effect.ensuring(this.terminate, this.discard)
  })

  /** The program's whole life, from its start until it is discarded. */
  run(launch: Launcher, onGone: Effect.Effect<void>): Effect.Effect<void, never, PtyDriver | Machine> {
    const early: Array<Uint8Array> = []
    const onOutput = (bytes: Uint8Array) =>
      this.launched === undefined ? void early.push(bytes) : this.onOutput(bytes)
    const begin = (process: Launched): void => {
      this.launched = process
      Deferred.unsafeDone(this.#process, Exit.succeed(process))
      this.client?.started(this.unit, process.pid)
      for (const bytes of early.splice(0)) this.onOutput(bytes)
    }
    return specOf(this.#start).pipe(
      Effect.flatMap((spec) => launch(this.unit, spec, onOutput)),
      Effect.tap(begin),
      Effect.tap((process) => Effect.forkScoped(this.input.feed(process, () => this.client?.inputTaken()))),
      Effect.tap((process) => Effect.forkScoped(this.#reportExit(process))),
      Effect.zipRight(this.#unwanted.await),
      Effect.scoped,
      Effect.catchAllCause((cause) => {
        const error = asFailure(Cause.squash(cause))
        if (this.launched === undefined) this.client?.notStarted(error)
        return Deferred.fail(this.#process, error)
      }),
      Effect.ensuring(Effect.all([onGone, this.#reported.open, this.#gone.open])),
    )
  }

  /** The client has gone. */
  release(client: Client): Effect.Effect<void> {
    if (this.client !== client) return Effect.void
    this.client = undefined
    // Left paused, a program that prints as it shuts down would spend its grace blocked.
    this.pace()
    return this.discard
  }

  /** Gives false for a count that the client cannot have reached. */
  acknowledge(offset: number): boolean {
    if (offset > this.produced) return false
    this.acknowledged = Math.max(this.acknowledged, offset)
    this.pace()
    return true
  }

  /** Pauses or resumes the program, to match its client. */
  pace(): void {
    const flowing = this.mayFlow()
    if (flowing === this.#flowing) return
    this.#flowing = flowing
    this.launched?.setFlowing(flowing)
  }

  protected mayFlow(): boolean {
    if (this.client === undefined) return true
    const windowFull = this.client.extended && this.produced - this.acknowledged >= sizes.outputWindow
    return !windowFull && !this.client.congested
  }

  protected onOutput(bytes: Uint8Array): void {
    this.produced += bytes.length
    this.client?.output(bytes)
    this.pace()
  }

  protected onExit(payload: Buffer): void {
    this.exit = payload
    this.client?.exited(payload)
  }

  protected onBackendLost(error: DriverError): void {
    this.client?.dismiss(error.message)
    this.#letGo()
  }

  #letGo(): void {
    this.leaving = true
    this.#unwanted.unsafeOpen()
  }

  #reportExit(process: Launched): Effect.Effect<void> {
    return Effect.zipWith(process.exit, process.verdict, encodeExit).pipe(
      Effect.match({ onSuccess: (payload) => this.onExit(payload), onFailure: (error) => this.onBackendLost(error) }),
      Effect.zipRight(this.#reported.open),
    )
  }
}
