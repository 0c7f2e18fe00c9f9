import { isFinished, type Session } from "@ptyard/core"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Schedule from "effect/Schedule"
import * as Scope from "effect/Scope"
import { exitNotice } from "./reply/exited.js"

/** Puts an exit notice in front of the model. Throw or reject if it was not delivered. */
export type Notify = (notice: string) => unknown

const retries = Schedule.intersect(Schedule.exponential("100 millis"), Schedule.recurs(3))
const deliveryTime = "30 seconds"

/** One owner's exit notices: those still to come, and those that wait for a reply to travel with. */
export class ExitNotices {
  readonly #scope = Effect.runSync(Scope.make())
  /** Each completes when its session's notice has been written. */
  readonly #watched = new Map<Session, Deferred.Deferred<void>>()
  readonly #undelivered: Array<string> = []

  /** Gives one notice at the session's exit. With `attach`, it goes with the next reply whatever `notify` does. */
  watch(session: Session, notify: Notify | undefined, attach: boolean): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      const written = yield* Deferred.make<void>()
      this.#watched.set(session, written)
      const keep = (notice: string) => Effect.sync(() => this.#undelivered.push(notice))
      const deliver = (notice: string) =>
        Effect.tryPromise(async () => notify?.(notice)).pipe(
          Effect.retry(retries),
          Effect.timeout(deliveryTime),
          Effect.catchAll(() => (attach ? Effect.void : keep(notice))),
        )
      yield* Effect.ignore(session.exit).pipe(
        Effect.andThen(exitNotice(session)),
        Effect.tap((notice) => (attach ? keep(notice) : Effect.void)),
        Effect.ensuring(Effect.suspend(() => this.#release(session, written))),
        Effect.flatMap(deliver),
        Effect.interruptible,
        Effect.forkIn(this.#scope),
      )
    })
  }

  #release(session: Session, written: Deferred.Deferred<void>): Effect.Effect<unknown> {
    this.#watched.delete(session)
    return Deferred.succeed(written, undefined)
  }

  isWatched(session: Session): boolean {
    return this.#watched.has(session)
  }

  /** Returns once every watched session that has finished has its notice written. */
  readonly settle: Effect.Effect<void> = Effect.suspend(() =>
    Effect.forEach(
      [...this.#watched],
      ([session, written]) => Effect.flatMap(session.info, (info) => (isFinished(info) ? written : Effect.void)),
      { discard: true },
    ),
  )

  /** The oldest undelivered notices that fit in `room`. The others wait for the next reply. */
  take(room: number): Array<string> {
    let used = 0
    const tooMany = this.#undelivered.findIndex((notice) => {
      used += notice.length + 1
      return used > room
    })
    return this.#undelivered.splice(0, tooMany < 0 ? this.#undelivered.length : tooMany)
  }

  /** No notice is sent after this. */
  readonly close: Effect.Effect<void> = Scope.close(this.#scope, Exit.void).pipe(
    // A watcher that is stopped before its first step runs no finalizer.
    Effect.andThen(() => Effect.forEach([...this.#watched], (entry) => this.#release(...entry), { discard: true })),
  )
}
