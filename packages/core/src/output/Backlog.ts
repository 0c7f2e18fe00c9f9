import type { Flow } from "./Flow.js"

/** Large enough to keep a reader busy while its program wakes up again, and small beside the raw buffer. */
const pauseAt = 262_144

/** Output that waits for one lossless reader. The program is paused while there is too much of it. */
export class Backlog<A> {
  readonly #flow: Flow
  #items: Array<A> = []
  #size = 0

  constructor(flow: Flow) {
    this.#flow = flow
  }

  get isEmpty(): boolean {
    return this.#items.length === 0
  }

  /** A reader that lets output gather should take it now, before the program is paused. */
  get isHalfFull(): boolean {
    return this.#size >= pauseAt / 2
  }

  push(item: A, size: number): void {
    this.#items.push(item)
    this.#size += size
    if (this.#size >= pauseAt) this.#flow.hold(this, true)
  }

  /** Empties it, which lets the program go on. */
  takeAll(): Array<A> {
    const items = this.#items
    this.#items = []
    this.#size = 0
    this.#flow.hold(this, false)
    return items
  }
}
