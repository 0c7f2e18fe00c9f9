import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as FiberId from "effect/FiberId"

/** Runs the work for each key in the order that it was asked for, which a semaphore does not promise. */
export class Turns {
  readonly #last = new Map<string, Deferred.Deferred<void>>()

  take<A, E, R>(key: string, work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> {
    return Effect.uninterruptibleMask((restore) => {
      const before = this.#last.get(key)
      const mine = Deferred.unsafeMake<void>(FiberId.none)
      this.#last.set(key, mine)
      const myTurn = before === undefined ? Effect.void : Deferred.await(before)
      const release = Effect.suspend(() => {
        if (this.#last.get(key) === mine) this.#last.delete(key)
        return Deferred.succeed(mine, undefined)
      })
      // One that is interrupted while it waits must not let the next overtake those before it.
      const giveUp = Effect.forkDaemon(Effect.andThen(myTurn, release))
      return Effect.andThen(
        Effect.onInterrupt(restore(myTurn), () => giveUp),
        Effect.ensuring(restore(work), release),
      )
    })
  }
}
