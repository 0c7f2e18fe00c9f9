import type { PtyProcess } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { sizes } from "../protocol/frames.js"

/** Input on its way from a connection to a terminal. Small frames are packed, so memory follows the bytes. */
export class InputQueue {
  /** Bytes since the program started. */
  received = 0
  /** Of those, the bytes that the terminal has taken, or never will. */
  taken = 0
  readonly #blocks: Array<{ readonly bytes: Buffer; length: number }> = []
  readonly #filled = Effect.unsafeMakeLatch(false)

  get queued(): number {
    return this.received - this.taken
  }

  push(bytes: Buffer): void {
    let block = this.#blocks.at(-1)
    if (block === undefined || block.length + bytes.length > block.bytes.length) {
      // A keystroke to an idle terminal is the common case, and needs no room to spare.
      block = { bytes: Buffer.allocUnsafe(block === undefined ? bytes.length : sizes.data), length: 0 }
      this.#blocks.push(block)
    }
    block.length += bytes.copy(block.bytes, block.length)
    this.received += bytes.length
    this.#filled.unsafeOpen()
  }

  /** Feeds the terminal until interrupted. */
  feed(process: PtyProcess, onTaken: () => void): Effect.Effect<never> {
    const next = Effect.suspend(() => {
      const block = this.#blocks.shift()
      if (block === undefined) {
        this.#filled.unsafeClose()
        return this.#filled.await
      }
      // A write fails when the program has ended, and EXIT tells the client that.
      return Effect.map(Effect.ignore(process.write(block.bytes.subarray(0, block.length))), () => {
        this.taken += block.length
        onTaken()
      })
    })
    return Effect.forever(next)
  }
}
