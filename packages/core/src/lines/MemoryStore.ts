import * as Effect from "effect/Effect"
import { lastAtOrBefore } from "../sorted.js"
import { type Block, endOf } from "./Block.js"
import type { LineStore } from "./LineStore.js"
import { OpenBlock } from "./OpenBlock.js"

/** Drops whole lines from the front of a block, until `length` units or more have gone. */
const dropFront = (block: Block, length: number): Block => {
  let cut = 0
  let lines = 0
  for (; cut < length && lines < block.count; lines++) cut = block.text.indexOf("\n", cut) + 1
  return { offset: block.offset + lines, count: block.count - lines, text: block.text.slice(cut) }
}

/** Keeps the newest lines that fit in `limit` units, a newline after each included. */
export class MemoryStore implements LineStore {
  readonly #limit: number
  readonly #blocks: Array<Block> = []
  readonly #open = new OpenBlock()
  #length = 0
  #end = 0

  constructor(limit: number) {
    this.#limit = limit
  }

  get start(): number {
    this.#trimToLine()
    return (this.#blocks[0] ?? this.#open.peek())?.offset ?? this.#end
  }

  append(block: Block): void {
    this.#end = endOf(block)
    this.#length += block.text.length
    const full = this.#open.add(block)
    if (full !== undefined) this.#blocks.push(full)
    this.#trimToBlock()
  }

  read(offset: number): Effect.Effect<Block | undefined> {
    return Effect.sync(() => {
      this.#trimToLine()
      const stored = this.#blocks[lastAtOrBefore(this.#blocks, (block) => block.offset, offset)]
      return stored !== undefined && offset < endOf(stored) ? stored : this.#open.peek()
    })
  }

  #trimToBlock(): void {
    for (
      let oldest = this.#blocks[0];
      oldest && this.#length - oldest.text.length >= this.#limit;
      oldest = this.#blocks[0]
    ) {
      this.#length -= oldest.text.length
      this.#blocks.shift()
    }
  }

  /** The exact cut means finding line ends, so it waits until somebody looks. */
  #trimToLine(): void {
    if (this.#length <= this.#limit) return
    const sealed = this.#blocks.shift()
    const oldest = sealed ?? (this.#open.take() as Block)
    const rest = dropFront(oldest, this.#length - this.#limit)
    this.#length -= oldest.text.length - rest.text.length
    if (rest.count === 0) return
    if (sealed === undefined) this.#open.add(rest)
    else this.#blocks.unshift(rest)
  }
}
