import * as Effect from "effect/Effect"
import { eventLoopTurn, isSliceUp } from "./eventLoop.js"
import { stopwatch } from "./realTime.js"

/** Work this short never waits for its turn, however busy the host is. */
const leastSliceMs = 1

/** A slice that lasts longer was held up, as on a busy machine, and the rest of its time was no work. */
const mostSliceMs = 50

/** Tells long work when to let the event loop turn, and how long it has worked in all. */
export class TimeSlices {
  #sliceStart = stopwatch()
  #earlier = 0

  get workedMs(): number {
    return this.#earlier + Math.min(mostSliceMs, stopwatch() - this.#sliceStart)
  }

  get isUp(): boolean {
    return stopwatch() - this.#sliceStart >= leastSliceMs && isSliceUp()
  }

  /** Runs an effect whose time is not this work's. */
  excluding<A>(effect: Effect.Effect<A>): Effect.Effect<A> {
    return Effect.suspend(() => {
      const pausedAt = stopwatch()
      return Effect.tap(effect, () => {
        this.#sliceStart += stopwatch() - pausedAt
      })
    })
  }

  get next(): Effect.Effect<void> {
    return Effect.suspend(() => {
      this.#earlier = this.workedMs
      return Effect.map(eventLoopTurn, () => {
        this.#sliceStart = stopwatch()
      })
    })
  }
}
