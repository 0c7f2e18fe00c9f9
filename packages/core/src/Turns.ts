import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as FiberId from "effect/FiberId"

/** A place in a queue. */
export interface Turn {
  /** Completes once all who came earlier have left. */
  readonly isFirst: Effect.Effect<void>
  leave(): void
}

/** Takes a place, waits until it is the first, does the work, and leaves, however that ends. */
export const inTurn = <A, E, E2, R>(
  reserve: Effect.Effect<Turn, E2>,
  work: Effect.Effect<A, E, R>,
): Effect.Effect<A, E | E2, R> =>
  Effect.acquireUseRelease(
    reserve,
    (turn) => Effect.zipRight(turn.isFirst, work),
    (turn) => Effect.sync(turn.leave),
  )

/** A lock that runs work strictly in the order in which it was asked for, which Effect's semaphore does not promise. */
export class Turns {
  /** For each key, the work that runs and then the work that waits. */
  readonly #queues = new Map<string, Set<Deferred.Deferred<void>>>()

  get isIdle(): boolean {
    return this.#queues.size === 0
  }

  /** Joins the queue at once. A turn waits only for earlier ones with the same key. */
  reserve(key = ""): Turn {
    const queue = this.#queues.get(key) ?? new Set()
    const called = Deferred.unsafeMake<void>(FiberId.none)
    this.#queues.set(key, queue.add(called))
    return {
      isFirst: queue.size === 1 ? Effect.void : Deferred.await(called),
      leave: () => {
        if (!queue.delete(called)) return
        const [first] = queue
        if (first === undefined) this.#queues.delete(key)
        else Deferred.unsafeDone(first, Effect.void)
      },
    }
  }

  take<A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> {
    return this.takeFor("", work)
  }

  takeFor<A, E, R>(key: string, work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> {
    return inTurn(
      Effect.sync(() => this.reserve(key)),
      work,
    )
  }
}
