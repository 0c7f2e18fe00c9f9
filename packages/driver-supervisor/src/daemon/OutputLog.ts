import { Utf8Decoder } from "@ptyard/core"
import { sizes } from "../protocol/frames.js"

/** A point in the output, counted both ways. */
export interface OutputPosition {
  /** In bytes. */
  readonly offset: number
  /** In UTF-16 units. */
  readonly cursor: number
}

interface LogBlock extends OutputPosition {
  readonly bytes: Buffer
  length: number
}

const blockBytes = sizes.data
/** Small enough that blocks fill well, and that a piece with a held character always fits one. */
const pieceBytes = blockBytes / 4

/**
 * A durable program's kept output. It takes in whole characters only, so every block starts on one, at a known
 * cursor, and a host's annotation never lands inside one.
 */
export class OutputLog {
  readonly #blocks: Array<LogBlock> = []
  readonly #decoder = new Utf8Decoder()
  #held: Uint8Array = new Uint8Array(0)
  #end: OutputPosition

  constructor(cursor: number) {
    this.#end = { offset: 0, cursor }
  }

  get start(): OutputPosition {
    const { offset, cursor } = this.#blocks[0] ?? this.#end
    return { offset, cursor }
  }

  get end(): OutputPosition {
    return this.#end
  }

  /** Adds the program's bytes, but for a character that they leave unfinished. */
  append(chunk: Uint8Array): void {
    for (let at = 0; at < chunk.length; at += pieceBytes) {
      const piece = chunk.subarray(at, at + pieceBytes)
      const units = this.#decoder.decode(piece).length
      const bytes = this.#held.length === 0 ? piece : Buffer.concat([this.#held, piece])
      const whole = bytes.length - this.#decoder.heldBytes
      this.#held = Uint8Array.from(bytes.subarray(whole))
      this.#store(bytes.subarray(0, whole), units)
    }
  }

  /** Adds text ahead of any unfinished character. */
  annotate(text: string): void {
    const held = this.#held
    this.#decoder.flush()
    this.#held = new Uint8Array(0)
    this.append(Buffer.concat([Buffer.from(text), held]))
  }

  /** The program has ended, so an unfinished character stays as it is. */
  finish(): void {
    this.#store(this.#held, this.#decoder.flush().length)
    this.#held = new Uint8Array(0)
  }

  /** What is kept from `offset` on. */
  from(offset: number): ReadonlyArray<Buffer> {
    const first = this.#blocks.findLastIndex((block) => block.offset <= offset)
    return this.#blocks
      .slice(Math.max(first, 0))
      .map((block) => block.bytes.subarray(Math.max(offset - block.offset, 0), block.length))
      .filter((bytes) => bytes.length > 0)
  }

  /** Drops the blocks that lie wholly before `offset`. */
  dropBefore(offset: number): void {
    while ((this.#blocks[1]?.offset ?? Number.POSITIVE_INFINITY) <= offset) this.#blocks.shift()
  }

  #store(bytes: Uint8Array, units: number): void {
    if (bytes.length === 0) return
    let block = this.#blocks.at(-1)
    if (block === undefined || block.length + bytes.length > blockBytes) {
      block = { ...this.#end, bytes: Buffer.allocUnsafe(blockBytes), length: 0 }
      this.#blocks.push(block)
    }
    block.bytes.set(bytes, block.length)
    block.length += bytes.length
    this.#end = { offset: this.#end.offset + bytes.length, cursor: this.#end.cursor + units }
  }
}
