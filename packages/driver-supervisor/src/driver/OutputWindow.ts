import type { DurableOutput } from "@ptyard/core"
import { sizes } from "../protocol/frames.js"

/** Often enough that a reader who keeps up never has the daemon wait. */
const acknowledgeBytes = sizes.outputWindow / 4

/**
 * Output on its way from the link to the reader. A pause holds it here and withholds ACKs, so the daemon pauses the
 * program while the link stays free for replies and EXIT.
 */
export class OutputWindow {
  /** The offset after the last byte that came. */
  received = 0
  readonly #reader: DurableOutput
  readonly #sendAck: (offset: number) => void
  readonly #held: Array<{ readonly end: number; readonly deliver: () => void }> = []
  #delivered = 0
  #acknowledged = 0
  #flowing = true
  #ended = false
  #delivering = false

  constructor(reader: DurableOutput, sendAck: (offset: number) => void) {
    this.#reader = reader
    this.#sendAck = sendAck
  }

  get isHolding(): boolean {
    return this.#held.length > 0
  }

  push(bytes: Uint8Array): void {
    this.#hold(this.received + bytes.length, () => this.#reader.onOutput(bytes))
  }

  skipTo(offset: number, cursor: number): void {
    this.#hold(offset, () => this.#reader.onGap(cursor))
  }

  setFlowing(flowing: boolean): void {
    this.#flowing = flowing
    this.#deliver(false)
  }

  /** Delivers what is held, even while paused. */
  flush(): void {
    this.#deliver(true)
  }

  /** There is no program left to pace, so nothing is held any more. */
  end(): void {
    this.#ended = true
    this.flush()
  }

  acknowledge(): void {
    this.#acknowledged = this.#delivered
    this.#sendAck(this.#delivered)
  }

  #hold(end: number, deliver: () => void): void {
    this.received = end
    this.#held.push({ end, deliver })
    this.#deliver(this.#ended)
  }

  #deliver(force: boolean): void {
    if (this.#delivering) return
    this.#delivering = true
    while (force || this.#flowing) {
      const next = this.#held.shift()
      if (next === undefined) break
      this.#delivered = next.end
      next.deliver()
    }
    this.#delivering = false
    if (this.#delivered - this.#acknowledged >= acknowledgeBytes) this.acknowledge()
  }
}
