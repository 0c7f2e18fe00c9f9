import { DriverError } from "@ptyard/core"
import { messageOf } from "@ptyard/posix"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import type * as Schema from "effect/Schema"
import { FrameChannel, unexpected } from "../protocol/FrameChannel.js"
import { asDriverError, decodeFailure, driverError, driverName, type Failure } from "../protocol/failures.js"
import { type Frame, type FrameType, sizes } from "../protocol/frames.js"
import * as Messages from "../protocol/messages.js"
import type { ProtocolError } from "../protocol/ProtocolError.js"
import { isFinal } from "../protocol/payloads.js"
import type { Heartbeats } from "./Heartbeats.js"
import { deadline, type SupervisorTimeouts } from "./timeouts.js"
import type { Endpoint, Transport } from "./transports.js"

/** How to reach a daemon. */
export interface Route {
  readonly endpoint: Endpoint
  readonly timeouts: SupervisorTimeouts
  readonly heartbeats: Heartbeats
}

/** A link ended because the daemon said no, or spoke nonsense. Connecting again would not help. */
export class Refusal extends DriverError {}

type OnFrame = (frame: Frame) => ProtocolError | undefined

/** The client's side of one connection to a daemon with extensions: requests, heartbeats, and how it ended. */
export class Link {
  readonly #route: Route
  readonly #transport: Transport
  readonly #channel: FrameChannel
  readonly #onFrame: OnFrame
  readonly #waiting = new Map<number, (reply: Effect.Effect<unknown, Failure>) => void>()
  readonly #loss = Deferred.unsafeMake<DriverError>(FiberId.none)
  #lastId = Messages.startId
  #greeted = false
  #alive = true

  /** Completes once the link has ended and all that it held is freed. */
  readonly lost: Effect.Effect<DriverError> = Deferred.await(this.#loss)

  private constructor(route: Route, onFrame: OnFrame) {
    this.#route = route
    this.#onFrame = onFrame
    this.#transport = route.endpoint.open()
    this.#channel = new FrameChannel("client", this.#transport, {
      onFrame: (frame) => (this.#alive ? this.#receive(frame) : undefined),
      onEnd: (fault) => this.#end(fault?.message, fault !== undefined),
    })
  }

  /** Begins to connect. The caller must `close` or `abort` the link. */
  static connect(route: Route, onFrame: OnFrame = ({ type }) => unexpected(type)): Effect.Effect<Link, DriverError> {
    return Effect.try({
      try: () => new Link(route, onFrame),
      catch: (error) =>
        driverError("Unavailable", `Cannot reach the supervisor ${route.endpoint.place}. ${messageOf(error)}`),
    })
  }

  /** Asks for the extensions, and starts the heartbeat. */
  greet(): Effect.Effect<Messages.Result<"hello">, DriverError> {
    const { connectMs, silenceMs } = this.#route.timeouts
    return this.request("hello", { silenceMs: this.#route.endpoint.remote ? silenceMs : 0 }).pipe(
      deadline(connectMs, () => this.cut(`It did not answer within ${connectMs} ms.`)),
      Effect.mapError(asDriverError),
      Effect.tap(() => {
        this.#greeted = true
        if (this.#alive)
          this.#route.heartbeats.watch(this.#channel, () => this.cut(`Nothing came for ${silenceMs} ms.`))
      }),
    )
  }

  get alive(): boolean {
    return this.#alive
  }

  send(type: FrameType, payload?: Uint8Array): void {
    if (this.#alive) this.#channel.send(type, payload)
  }

  request<Op extends Messages.Operation>(
    op: Op,
    params: Messages.Params<Op>,
  ): Effect.Effect<Messages.Result<Op>, Failure> {
    return Effect.suspend(() => {
      const id = ++this.#lastId
      return this.#exchange(id, "REQUEST", { id, op, params }, Messages.operations[op].result)
    })
  }

  /** A request whose answer is of use only now. Gives nothing if it fails or is late, and leaves the link as it is. */
  probe<Op extends Messages.Operation>(
    op: Op,
    params: Messages.Params<Op>,
  ): Effect.Effect<Messages.Result<Op> | undefined> {
    return Effect.suspend(() => {
      if (!this.#alive) return Effect.succeed(undefined)
      const id = ++this.#lastId
      const giveUp = () => this.#waiting.get(id)?.(driverError("Failed", "The answer is late."))
      return this.#exchange(id, "REQUEST", { id, op, params }, Messages.operations[op].result).pipe(
        deadline(this.#route.timeouts.connectMs, giveUp),
        Effect.orElseSucceed(() => undefined),
      )
    })
  }

  /** A request whose reply does not matter. */
  notify<Op extends Messages.Operation>(op: Op, params: Messages.Params<Op>): void {
    Effect.runFork(Effect.ignore(this.request(op, params)))
  }

  start(start: Messages.Start): Effect.Effect<typeof Messages.Started.Type, Failure> {
    const { startMs } = this.#route.timeouts
    return this.#exchange(Messages.startId, "START", start, Messages.Started).pipe(
      deadline(startMs, () => this.cut(`The program did not start within ${startMs} ms.`)),
    )
  }

  /** Hangs up, and waits for the daemon to do so, which it does once it has let the program go. */
  close(waitMs: number): Effect.Effect<void> {
    return Effect.sync(() => (this.#greeted ? this.#transport.output.end() : this.cut())).pipe(
      Effect.zipRight(this.lost),
      deadline(waitMs, () => this.cut()),
      Effect.asVoid,
    )
  }

  /** Drops the connection without waiting for the daemon. */
  readonly abort: Effect.Effect<void> = Effect.suspend(() => {
    this.cut()
    return Effect.asVoid(this.lost)
  })

  cut(why?: string): void {
    this.#end(why, false)
  }

  #exchange<A>(id: number, type: FrameType, message: unknown, result: Schema.Schema<A>): Effect.Effect<A, Failure> {
    return Effect.async<unknown, Failure>((resume) => {
      if (!this.#alive) return resume(Effect.flatMap(this.lost, Effect.fail))
      const payload = Messages.encodeJson(message)
      if (payload.length > sizes.message)
        return resume(driverError("Failed", `A message to the supervisor is limited to ${sizes.message} bytes.`))
      this.#waiting.set(id, resume)
      this.send(type, payload)
    }).pipe(Effect.flatMap((value) => Either.mapLeft(Messages.validate("REPLY", result, value), asDriverError)))
  }

  #receive(frame: Frame): ProtocolError | undefined {
    if (frame.type === "HEARTBEAT") return undefined
    if (frame.type === "ERROR") return void this.#end(frame.payload.toString(), isFinal(frame.payload))
    if (frame.type !== "REPLY") return this.#onFrame(frame)
    const reply = Messages.decodeJson("REPLY", Messages.Reply, frame.payload)
    if (Either.isLeft(reply)) return reply.left
    const { id, result, error } = reply.right
    const resume = this.#waiting.get(id)
    if (resume === undefined) return unexpected(frame.type)
    this.#waiting.delete(id)
    return void resume(error === undefined ? Effect.succeed(result) : decodeFailure(error))
  }

  #end(why: string | undefined, final: boolean): void {
    if (!this.#alive) return
    this.#alive = false
    this.#route.heartbeats.forget(this.#channel)
    const { place } = this.#route.endpoint
    this.#transport.close().then((aftermath) => {
      const what = this.#greeted ? `Lost the supervisor ${place}.` : `Cannot reach the supervisor ${place}.`
      const details = (final ? [why] : [why, aftermath]).join(" ").trim() || "It hung up."
      const reason = this.#greeted ? "Disconnected" : "Unavailable"
      const message = !this.#greeted && details.includes(place) ? details : `${what} ${details}`
      const error = new (final ? Refusal : DriverError)({ driver: driverName, reason, message })
      Deferred.unsafeDone(this.#loss, Exit.succeed(error))
      for (const resume of this.#waiting.values()) resume(error)
      this.#waiting.clear()
    })
  }
}
