import type { Turn } from "../Turns.js"

/** A place in the order of a session's writes, held for input that is not yet ready to go. */
export class Place {
  readonly #turn: Turn
  #isHeld = true

  constructor(turn: Turn) {
    this.#turn = turn
  }

  /** Hands the place to the write that uses it, which must then leave it. */
  take(): Turn {
    const isHeld = this.#isHeld
    this.#isHeld = false
    return isHeld ? this.#turn : { isFirst: this.#turn.isFirst, leave: () => {} }
  }

  giveUp(): void {
    this.take().leave()
  }
}
