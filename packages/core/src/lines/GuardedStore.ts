import * as Effect from "effect/Effect"
import { count, metrics } from "../telemetry.js"
import { type Block, blockOf, endOf, linesOf } from "./Block.js"
import type { LineStore } from "./LineStore.js"

/**
 * Keeps a replaced store's faults off the output path. Lines never have a hole, so those that it failed to take are
 * given up together with all older ones, and readers are told of them as dropped.
 */
export class GuardedStore implements LineStore {
  readonly #store: LineStore
  readonly #onFault: (cause: unknown) => void
  /** The offset after the last line that the store failed to take. */
  #soundFrom = 0

  constructor(store: LineStore, onFault: (cause: unknown) => void) {
    this.#store = store
    this.#onFault = onFault
  }

  get start(): number {
    return Math.max(this.#store.start, this.#soundFrom)
  }

  append(block: Block): void {
    try {
      this.#store.append(block)
    } catch (cause) {
      this.#soundFrom = endOf(block)
      count(metrics.droppedLines, block.count)
      this.#onFault(cause)
    }
  }

  read(offset: number): Effect.Effect<Block | undefined> {
    const from = this.#soundFrom
    return Effect.map(this.#store.read(Math.max(offset, from)), (block) => {
      if (block === undefined || block.offset >= from) return block
      return endOf(block) > from ? blockOf(from, linesOf(block).slice(from - block.offset)) : undefined
    })
  }
}
