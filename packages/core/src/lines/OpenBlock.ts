import { type Block, endOf, joinBlocks } from "./Block.js"

/** Small enough that any page is quick to split, and large enough that a full history has few blocks to index. */
export const blockLength = 32_768

/** Gathers the newest lines, which often come one at a time, into a block worth storing. */
export class OpenBlock {
  #parts: Array<Block> = []
  #length = 0

  /** Gives the block once it is full, or these lines do not follow it, and starts the next. */
  add(block: Block): Block | undefined {
    const last = this.#parts.at(-1)
    const beforeGap = last !== undefined && endOf(last) !== block.offset ? this.take() : undefined
    this.#parts.push(block)
    this.#length += block.text.length
    return beforeGap ?? (this.#length >= blockLength ? this.take() : undefined)
  }

  peek(): Block | undefined {
    if (this.#parts.length > 1) this.#parts = [joinBlocks(this.#parts)]
    return this.#parts[0]
  }

  take(): Block | undefined {
    const block = this.peek()
    this.#parts = []
    this.#length = 0
    return block
  }
}
