import type { DriverError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { driverError } from "../protocol/failures.js"
import { sizes } from "../protocol/frames.js"
import type { Params, Result, Start } from "../protocol/messages.js"
import { type DaemonLimits, openRequests } from "./limits.js"
import { OutputLog } from "./OutputLog.js"
import { type Client, SupervisedProgram } from "./SupervisedProgram.js"

/** A program that runs on when its client leaves, with its output kept for the next. */
export class DurableProgram extends SupervisedProgram {
  readonly host: string
  label: string
  /** Until the first ACK the host may not know of the program, so it must not outlive the connection. */
  #confirmed = false
  readonly #done = new Set<string>()
  readonly #limits: DaemonLimits
  readonly #log: OutputLog
  /** Tells the host that holds the program from one that held it before. */
  #claim: string
  #holdMs: number
  /** Runs while a client that vanished may yet come back for the output that it has not acknowledged. */
  #hold: NodeJS.Timeout | undefined
  #expiry: NodeJS.Timeout | undefined

  constructor(start: Start, durable: NonNullable<Start["durable"]>, client: Client, limits: DaemonLimits) {
    super(start, client)
    this.host = durable.host
    this.label = durable.label
    this.#claim = durable.claim
    this.#holdMs = durable.holdMs
    this.#limits = limits
    this.#log = new OutputLog(durable.cursor)
  }

  get kept(): boolean {
    return this.#confirmed && !this.leaving
  }

  /** A client repeats the requests that a cut left unanswered. Their tokens tell which were carried out. */
  isRepeat(token: string): boolean {
    if (this.#done.has(token)) return true
    this.#done.add(token)
    const [oldest] = this.#done
    if (oldest !== undefined && this.#done.size > openRequests) this.#done.delete(oldest)
    return false
  }

  get cursor(): number {
    return this.#log.end.cursor
  }

  /** Why this request cannot have the program, if it cannot. */
  refusal({ claim, offset }: Params<"attach">): string | undefined {
    if (offset === undefined) return undefined
    if (claim !== this.#claim) return this.#takenOver()
    return offset > this.produced ? `The output has not reached offset ${offset}.` : undefined
  }

  /** Replays to the client: from `offset` for the host that holds the program, else all that is kept. */
  attach(client: Client, { claim, holdMs, offset }: Params<"attach">): Result<"attach"> {
    const previous = this.client
    this.client = client
    previous?.dismiss(this.#takenOver())
    this.#claim = claim
    this.#holdMs = holdMs
    this.stopTimers()
    const { start } = this.#log
    if (offset === undefined) this.acknowledged = start.offset
    if (offset === undefined ? start.cursor > 0 : offset < start.offset) client.gap(start.offset, start.cursor)
    for (const bytes of this.#log.from(offset ?? 0)) client.output(bytes)
    if (this.exit !== undefined) client.exited(this.exit)
    this.pace()
    return { pid: this.launched?.pid ?? null, inputReceived: this.input.received, inputTaken: this.input.taken }
  }

  annotate(text: string): Effect.Effect<void, DriverError> {
    if (this.produced - this.acknowledged > this.#limits.keptBytes + 2 * sizes.outputWindow)
      return driverError("Failed", "Too much output is unacknowledged to add more. Read it first.")
    this.#log.annotate(text)
    this.#publish()
    return Effect.void
  }

  /** The client is leaving on purpose, so nothing need be held for its return. */
  detach(): void {
    this.#holdMs = 0
  }

  stopTimers(): void {
    clearTimeout(this.#hold)
    clearTimeout(this.#expiry)
    this.#hold = undefined
  }

  override acknowledge(offset: number): boolean {
    this.#confirmed = true
    return super.acknowledge(offset)
  }

  override release(client: Client): Effect.Effect<void> {
    if (!this.kept || this.client !== client) return super.release(client)
    this.client = undefined
    const runFree = (): void => {
      this.#hold = undefined
      this.pace()
    }
    this.#hold = setTimeout(runFree, this.#holdMs).unref()
    this.#expiry = setTimeout(() => Effect.runFork(this.discard), this.#limits.expiryMs).unref()
    this.pace()
    return Effect.void
  }

  protected override mayFlow(): boolean {
    if (this.#hold === undefined) return super.mayFlow()
    return this.produced - this.acknowledged < this.#limits.keptBytes
  }

  protected override onOutput(bytes: Uint8Array): void {
    this.#log.append(bytes)
    this.#publish()
  }

  protected override onExit(payload: Buffer): void {
    this.#log.finish()
    this.#publish()
    super.onExit(payload)
  }

  #publish(): void {
    for (const bytes of this.#log.from(this.produced)) super.onOutput(bytes)
    const awaited = this.client !== undefined || this.#hold !== undefined
    this.#log.dropBefore(Math.min(this.produced - this.#limits.keptBytes, awaited ? this.acknowledged : this.produced))
  }

  #takenOver(): string {
    return `Another host named ${this.host} has taken this session over. Give each running host its own name.`
  }
}
