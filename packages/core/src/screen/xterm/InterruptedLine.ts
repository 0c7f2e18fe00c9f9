import type { Buffer } from "./internals.js"

/** A line feed, or any sequence but a colour. */
const lineFeedOrSequence = /\n|\x1b(?!\[[\d;:]*m|$)/

/** Whether the cursor's line goes on in the next row. */
const hasRowBelow = ({ lines, y }: Buffer): boolean => y + 1 < lines.length && lines.get(y + 1).isWrapped

/**
 * A line that was being printed when the terminal was resized. The cursor was on its last row, so the line feed that
 * is still to come was meant to leave the line, though the cursor may now be rows from its end.
 */
export class InterruptedLine {
  readonly #buffer: Buffer
  /** The cursor had returned to the start of its row, where the next line is meant to start too. */
  #hasReturned: boolean

  /** The line that a resize is about to interrupt, if any. `earlier` is the one that the last resize did. */
  static at(buffer: Buffer, earlier: InterruptedLine | undefined): InterruptedLine | undefined {
    if (earlier === undefined && hasRowBelow(buffer)) return undefined
    return new InterruptedLine(buffer, buffer.x === 0 || (earlier ? earlier.#hasReturned : false))
  }

  private constructor(buffer: Buffer, hasReturned: boolean) {
    this.#buffer = buffer
    this.#hasReturned = hasReturned
  }

  /** Whether, after the resize, a line feed would do other than was meant. */
  get isAtRisk(): boolean {
    return hasRowBelow(this.#buffer) || (this.#hasReturned && this.#buffer.x > 0)
  }

  /** Has `parse` draw the text, and says whether the line is still unfinished. */
  draw(text: string, parse: (text: string) => void): boolean {
    const stop = text.search(lineFeedOrSequence)
    const start = stop < 0 ? text : text.slice(0, stop)
    const buffer = this.#buffer
    const { x, y } = buffer
    parse(start)
    this.#hasReturned &&= buffer.x === x && buffer.y === y
    if (stop < 0) return true
    // A program that moves the cursor or erases is redrawing for the new size, and is left to it.
    if (text[stop] === "\n") {
      while (hasRowBelow(buffer)) buffer.y++
      if (this.#hasReturned) buffer.x = 0
    }
    parse(text.slice(stop))
    return false
  }
}
