import * as Effect from "effect/Effect"
import { WriteError } from "../errors.js"
import { Notifier } from "../Notifier.js"

/** Runs a session's writes one at a time, strictly in the order asked, and bounds what waits. */
export class Turns {
  readonly #maxBacklog: number
  readonly #queue: Array<{ readonly size: number }> = []
  readonly #moved = new Notifier()
  #backlog = 0

  constructor(maxBacklog: number) {
    this.#maxBacklog = maxBacklog
  }

  get isIdle(): boolean {
    return this.#queue.length === 0
  }

  take<A, E>(size: number, write: Effect.Effect<A, E>): Effect.Effect<A, E | WriteError> {
    return Effect.uninterruptibleMask((restore): Effect.Effect<A, E | WriteError> => {
      if (this.#backlog + size > this.#maxBacklog && !this.isIdle) {
        const message = `The program has not yet read ${this.#backlog} characters of earlier input, so nothing more was sent. Wait until it reads, or kill it.`
        return Effect.fail(new WriteError({ reason: "BacklogFull", message }))
      }
      const turn = { size }
      this.#queue.push(turn)
      this.#backlog += size
      const isFirst = (): boolean => this.#queue[0] === turn
      const leave = Effect.sync(() => {
        this.#queue.splice(this.#queue.indexOf(turn), 1)
        this.#backlog -= size
        this.#moved.notify()
      })
      return Effect.ensuring(restore(isFirst() ? write : Effect.zipRight(this.#moved.until(isFirst), write)), leave)
    })
  }
}
