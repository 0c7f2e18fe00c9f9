import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import { FrameChannel, type Streams, unexpected } from "../protocol/FrameChannel.js"
import { asFailure, encodeFailure, type Failure } from "../protocol/failures.js"
import type { Frame, FrameType } from "../protocol/frames.js"
import { decodeJson, encodeJson, Request, Start, startId } from "../protocol/messages.js"
import { ProtocolError } from "../protocol/ProtocolError.js"
import { countAt, encodeCounts, encodeError, tryAgain } from "../protocol/payloads.js"
import { openRequests, queuedInputBytes } from "./limits.js"
import { OutputBatch } from "./OutputBatch.js"
import { answer, type Daemon, type Requester } from "./requests.js"
import type { SupervisedProgram } from "./SupervisedProgram.js"

const hangUpProbeMs = 500

/** The daemon's side of one connection: it turns frames into work, and a program's news into frames. */
export class Connection implements Requester {
  program: SupervisedProgram | undefined
  /** Set by the first request. Until then, the client gets only version 1 frames. */
  extended = false
  /** Whether the last frame was EXIT or STOPPED, which a client may take its time to reach. */
  completed = false
  readonly #daemon: Daemon
  readonly #streams: Streams
  readonly #fork: (work: Effect.Effect<void>) => void
  readonly #channel: FrameChannel
  readonly #batch = new OutputBatch((bytes) => this.#channel.send("OUTPUT", bytes))
  readonly #over = Effect.unsafeMakeLatch(false)
  readonly #startLimit: NodeJS.Timeout
  #hangUpProbe: NodeJS.Timeout | undefined
  #state: "open" | "stopping" | "over" = "open"
  #requests = 0
  #inputAcknowledged = 0

  /** Completes when the connection has nothing more to say. */
  readonly over: Effect.Effect<void> = this.#over.await

  constructor(daemon: Daemon, streams: Streams, fork: (work: Effect.Effect<void>) => void) {
    this.#daemon = daemon
    this.#streams = streams
    this.#fork = fork
    this.#channel = new FrameChannel("daemon", streams, {
      onFrame: (frame) => (this.#state === "over" ? undefined : this.#receive(frame)),
      onEnd: (fault) => (fault === undefined ? this.#end() : this.dismiss(fault.message)),
    })
    streams.output.on("drain", () => {
      this.program?.pace()
      this.inputTaken()
    })
    const { firstFrameMs } = daemon.limits
    this.#startLimit = setTimeout(
      () => this.dismiss(tryAgain(`no START or request came within ${firstFrameMs} ms.`)),
      firstFrameMs,
    )
  }

  get congested(): boolean {
    return this.#channel.congested
  }

  watch(silenceMs: number): void {
    // No ERROR: that would be final, and a client whose link comes back must be free to attach again.
    this.#channel.watch(silenceMs, () => this.#end())
  }

  started(unit: string, pid: number | undefined): void {
    this.#send("STARTED", Buffer.from(unit))
    if (this.extended) this.#reply(startId, Exit.succeed({ key: unit, pid: pid ?? null }))
  }

  notStarted(error: Failure): void {
    if (this.extended) this.#reply(startId, Exit.fail(error))
    this.dismiss(error.message)
  }

  output(bytes: Uint8Array): void {
    if (this.#state !== "over") this.#batch.add(bytes)
  }

  gap(offset: number, cursor: number): void {
    this.#send("GAP", encodeCounts(offset, cursor))
  }

  inputTaken(): void {
    const taken = this.program?.input.taken ?? 0
    if (this.extended && !this.congested && taken > this.#inputAcknowledged) {
      this.#inputAcknowledged = taken
      this.#send("ACK", encodeCounts(taken))
    }
    this.#regulate()
  }

  exited(payload: Buffer): void {
    if (this.#state === "stopping") return
    // An extended client stays, to ask about the program's survivors and to end them.
    if (this.extended) this.#send("EXIT", payload)
    else this.#complete("EXIT", payload)
  }

  dismiss(message: string): void {
    this.#send("ERROR", encodeError(message))
    this.#end()
  }

  #receive({ type, payload }: Frame): ProtocolError | undefined {
    clearTimeout(this.#startLimit)
    const { program } = this
    if (type === "REQUEST") return this.#request(payload)
    if (type === "START" && program === undefined) return this.#start(payload)
    if (type === "HEARTBEAT" && this.extended) return this.congested ? undefined : void this.#send("HEARTBEAT")
    if (program === undefined) return unexpected(type)
    if (type === "ACK" && this.extended)
      return program.acknowledge(countAt(payload, 0))
        ? undefined
        : new ProtocolError({ message: "ACK counts more output than there has been." })
    if (type === "STOP" && this.#state === "open") return void this.#stop(program)
    if (type !== "INPUT") return unexpected(type)
    program.input.push(payload)
    return void this.#regulate()
  }

  #start(payload: Buffer): ProtocolError | undefined {
    const start = decodeJson("START", Start, payload)
    if (Either.isLeft(start)) return start.left
    if (start.right.durable && !this.extended)
      return new ProtocolError({ message: "A durable START must follow hello." })
    this.program = this.#daemon.programs.start(start.right, this)
    return undefined
  }

  #stop(program: SupervisedProgram): void {
    this.#state = "stopping"
    const report = Effect.match(program.forget, {
      onSuccess: () => this.#complete("STOPPED"),
      onFailure: ({ message }) => this.dismiss(message),
    })
    this.#fork(report)
  }

  #request(payload: Buffer): ProtocolError | undefined {
    const request = decodeJson("REQUEST", Request, payload)
    if (Either.isLeft(request)) return request.left
    const { id, op, params } = request.right
    this.extended = true
    this.#countRequests(1)
    const outcome = Effect.exit(answer(op, params, this, this.#daemon))
    this.#fork(Effect.map(outcome, (exit) => this.#reply(id, exit, () => this.#countRequests(-1))))
    return undefined
  }

  #reply(id: number, exit: Exit.Exit<unknown, Failure>, sent?: () => void): void {
    const body = Exit.isSuccess(exit)
      ? { result: exit.value }
      : { error: encodeFailure(asFailure(Cause.squash(exit.cause))) }
    this.#send("REPLY", encodeJson({ id, ...body }), sent)
  }

  #countRequests(change: number): void {
    this.#requests += change
    this.#regulate()
  }

  /** Reads only while there is room for what a frame may bring. */
  #regulate(): void {
    const full = this.#requests >= openRequests || (this.program?.input.queued ?? 0) >= queuedInputBytes
    const { input, output } = this.#streams
    if (full && this.#state !== "over") {
      input.pause()
      // Unread, a socket never shows its end. An empty write does, and the client sees nothing of it.
      this.#hangUpProbe ??= setInterval(() => output.write(""), hangUpProbeMs)
    } else if (this.#hangUpProbe !== undefined) {
      clearInterval(this.#hangUpProbe)
      this.#hangUpProbe = undefined
      input.resume()
    }
  }

  #send(type: FrameType, payload?: Uint8Array, sent?: () => void): void {
    if (this.#state === "over") return
    this.#batch.flush()
    this.#channel.send(type, payload, sent)
  }

  #complete(type: "EXIT" | "STOPPED", payload?: Buffer): void {
    this.completed = this.#state !== "over"
    this.#send(type, payload)
    this.#end()
  }

  #end(): void {
    this.#batch.flush()
    this.#state = "over"
    clearTimeout(this.#startLimit)
    this.#regulate()
    this.#over.unsafeOpen()
  }
}
