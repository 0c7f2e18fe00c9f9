import type { Socket } from "node:net"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"

/** Decides when the daemon leaves. */
export class Lifetime {
  readonly #over = Effect.runSync(Deferred.make<string>())
  #holds = 0
  #connections = 0
  #timer: NodeJS.Timeout | undefined
  #hasLingered = false
  /** The daemon has decided to leave, and takes no more requests. */
  isLeaving = false

  constructor(readonly lingerMs: number) {}

  /**
   * Keeps the daemon until the scope closes. Each program that it starts has a hold. A terminal that was only read from
   * a record has none, since the next daemon can read that as well.
   */
  readonly hold: Effect.Effect<void, never, Scope.Scope> = Effect.acquireRelease(
    Effect.sync(() => this.#count(1)),
    () => Effect.sync(() => this.#count(-1)),
  )

  /** An open connection delays the end, but does not start the wait afresh. */
  readonly onConnection = (socket: Pick<Socket, "once">): void => {
    this.#connections++
    socket.once("close", () => {
      this.#connections--
      this.#leaveIfIdle()
    })
  }

  /** Waits, from when the daemon listens, for the reason to leave. */
  readonly run: Effect.Effect<string> = Effect.acquireUseRelease(
    Effect.sync(() => this.#count(0)),
    () => this.#over,
    () => Effect.sync(() => this.end("it got a signal")),
  )

  /** Completes when the daemon's programs have ended, or are about to, and its socket goes. */
  readonly over: Effect.Effect<string> = Deferred.await(this.#over)

  end(why: string): void {
    this.isLeaving = true
    clearTimeout(this.#timer)
    Deferred.unsafeDone(this.#over, Effect.succeed(why))
  }

  #count(change: number): void {
    this.#holds += change
    clearTimeout(this.#timer)
    this.#hasLingered = false
    if (this.#holds > 0 || this.isLeaving) return
    this.#timer = setTimeout(() => {
      this.#hasLingered = true
      this.#leaveIfIdle()
    }, this.lingerMs)
  }

  #leaveIfIdle(): void {
    if (this.#hasLingered && this.#connections === 0) this.end("it has no terminals")
  }
}
