import { randomUUID } from "node:crypto"
import { setTimeout as delay } from "node:timers/promises"
import type { DriverError, DurableOutput, ExitStatus } from "@ptyard/core"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import { unexpected } from "../protocol/FrameChannel.js"
import { driverError, type Failure } from "../protocol/failures.js"
import type { Frame } from "../protocol/frames.js"
import type { Operation, Params, Result, Start } from "../protocol/messages.js"
import { ProtocolError } from "../protocol/ProtocolError.js"
import { countAt, decodeExit, encodeCounts } from "../protocol/payloads.js"
import { InputWindow } from "./InputWindow.js"
import { Link, Refusal, type Route } from "./Link.js"
import { OutputWindow } from "./OutputWindow.js"

/** Where the daemon keeps a durable program. */
interface Identity {
  readonly host: string
  readonly key: string
}

const firstRetryMs = 50
const longestRetryMs = 5_000

/** One terminal in a daemon, as its host sees it. A durable one outlasts its links. */
export class RemoteTerminal {
  readonly input = new InputWindow()
  readonly output: OutputWindow
  /** Tells the daemon that a new link is this same host coming back. */
  readonly claim = randomUUID()
  pid: number | undefined
  hasExited = false
  readonly #route: Route
  readonly #exit = Deferred.unsafeMake<ExitStatus, DriverError>(FiberId.none)
  /** The latest link, which may be dead, or not yet attached. */
  #link: Link | undefined
  /** The latest link that got as far as the program. */
  #attached: Link | undefined
  /** Wakes the requests that wait for a link: when there is a new one, or there will be none. */
  #changed = Effect.unsafeMakeLatch(false)
  #durable: Identity | undefined
  #failure: DriverError | undefined

  readonly exit: Effect.Effect<ExitStatus, DriverError> = Deferred.await(this.#exit)

  constructor(route: Route, reader: DurableOutput) {
    this.#route = route
    this.output = new OutputWindow(reader, (offset) => this.#link?.send("ACK", encodeCounts(offset)))
  }

  get isLinked(): boolean {
    return this.#attached?.alive === true && this.#failure === undefined
  }

  get isDurable(): boolean {
    return this.#durable !== undefined
  }

  start(start: Start): Effect.Effect<void, Failure> {
    return Effect.gen(this, function* () {
      const link = yield* this.#open()
      const { key, pid } = yield* link.start(start)
      this.#durable = start.durable && { host: start.durable.host, key }
      this.#adopt(link, { pid, inputReceived: 0, inputTaken: 0 })
    })
  }

  /** With an `offset`, goes on from there; without, takes the program over and gets all its kept output. */
  attach(durable: Identity, offset?: number): Effect.Effect<void, Failure> {
    return Effect.gen(this, function* () {
      const link = yield* this.#open()
      const state = yield* link.request("attach", {
        ...durable,
        claim: this.claim,
        holdMs: this.#route.timeouts.holdMs,
        offset,
      })
      this.#durable = durable
      this.#adopt(link, state)
    })
  }

  /** Replaces each link that is cut, until that fails or is of no use. */
  readonly stayLinked: Effect.Effect<void> = Effect.gen(this, function* () {
    while (this.#attached !== undefined) {
      const loss = yield* this.#attached.lost
      if (this.#durable === undefined || loss instanceof Refusal) return yield* loss
      yield* this.#reconnect(this.#durable)
    }
  }).pipe(Effect.catchAll((error) => Effect.sync(() => this.fail(error))))

  /** A request that a cut leaves unanswered is made again on the next link. */
  request<Op extends Operation>(op: Op, params: Params<Op>): Effect.Effect<Result<Op>, Failure> {
    return Effect.gen(this, function* () {
      while (true) {
        if (this.#failure !== undefined) return yield* this.#failure
        const link = this.#attached
        if (link?.alive) {
          const reply = yield* Effect.either(link.request(op, params))
          if (Either.isRight(reply) || link.alive) return yield* reply
        } else yield* this.#changed.await
      }
    })
  }

  /** Asks about the terminal's state, without waiting for a link: waits ask this, and have time limits to keep. */
  probe<Op extends Operation>(op: Op, params: Params<Op>): Effect.Effect<Result<Op> | undefined> {
    return Effect.suspend(() => this.#attached?.probe(op, params) ?? Effect.succeed(undefined))
  }

  /** Gives the terminal up. Whatever waits on it gets the error. */
  fail(error: DriverError): void {
    this.#failure ??= error
    this.#link?.cut()
    this.output.end()
    this.input.writes.close(error)
    Deferred.unsafeDone(this.#exit, Exit.fail(error))
    this.#wake()
  }

  /** Hangs up. The daemon ends a program that is not durable before it does the same. */
  close(graceMs: number): Effect.Effect<void> {
    const { connectMs, stopMs } = this.#route.timeouts
    return Effect.gen(this, function* () {
      if (this.isDurable) this.#attached?.notify("detach", {})
      if (this.#link !== undefined) yield* this.#link.close(this.isDurable ? connectMs : stopMs + graceMs)
      this.fail(driverError("Disconnected", "The session's link to the supervisor has been closed."))
    })
  }

  #open(): Effect.Effect<Link, DriverError> {
    return Link.connect(this.#route, (frame) => this.#receive(frame)).pipe(
      Effect.tap((link) => {
        this.#link = link
      }),
      Effect.uninterruptible,
      Effect.tap((link) => link.greet()),
    )
  }

  #adopt(link: Link, state: Result<"attach">): void {
    this.pid = state.pid ?? undefined
    this.#attached = link
    this.output.acknowledge()
    this.input.connect(link, state)
    this.#wake()
  }

  #wake(): void {
    const waiting = this.#changed
    this.#changed = Effect.unsafeMakeLatch(false)
    waiting.unsafeOpen()
  }

  #reconnect(durable: Identity): Effect.Effect<void, DriverError> {
    return Effect.gen(this, function* () {
      const giveUpAt = performance.now() + this.#route.timeouts.reconnectMs
      for (let waitMs = firstRetryMs; ; waitMs = Math.min(2 * waitMs, longestRetryMs)) {
        if (this.#failure !== undefined) return yield* this.#failure
        const attempt = yield* Effect.either(this.attach(durable, this.output.received))
        if (Either.isRight(attempt)) return
        const refused = attempt.left instanceof Refusal || this.#link?.alive
        if (refused || performance.now() + waitMs > giveUpAt)
          return yield* driverError("Disconnected", attempt.left.message)
        yield* Effect.promise((signal) => delay(waitMs, undefined, { signal }))
      }
    })
  }

  #receive({ type, payload }: Frame): ProtocolError | undefined {
    if (type === "OUTPUT") this.output.push(payload)
    else if (type === "ACK") this.input.acknowledge(countAt(payload, 0))
    else if (type === "GAP") this.output.skipTo(countAt(payload, 0), countAt(payload, 1))
    else if (type === "EXIT") {
      const status = decodeExit(payload)
      if (status instanceof ProtocolError) return status
      this.hasExited = true
      this.output.end()
      this.input.writes.close()
      Deferred.unsafeDone(this.#exit, Exit.succeed(status))
    } else if (type !== "STARTED") return unexpected(type)
    return undefined
  }
}
