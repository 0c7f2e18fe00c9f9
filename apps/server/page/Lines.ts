import type { IBuffer, IBufferCellPosition, Terminal } from "@xterm/xterm"

/** A tab and the blanks that it made are alike, and so are a line's rows however it wraps. */
export const withoutBlanks = (text: string): string => text.replace(/\s+/g, "")

/** The rows that an emulator holds at one moment, joined into lines as the server counts them. */
export class Lines {
  readonly #buffer: IBuffer
  readonly #cols: number
  /** The first row of each line. */
  readonly #starts: Array<number> = []

  constructor({ buffer: { active }, cols }: Terminal) {
    this.#buffer = active
    this.#cols = cols
    for (let row = 0; row < active.length; row++)
      if (row === 0 || !active.getLine(row)?.isWrapped) this.#starts.push(row)
  }

  get count(): number {
    return this.#starts.length
  }

  get atCursor(): number {
    return this.at(this.#buffer.baseY + this.#buffer.cursorY)
  }

  at(row: number): number {
    return this.#starts.findLastIndex((start) => start <= row)
  }

  /** Empty for a line that is not there. */
  text(line: number): string {
    let text = ""
    const end = this.#starts[line + 1] ?? this.#buffer.length
    for (let row = this.#starts[line] ?? end; row < end; row++)
      text += this.#buffer.getLine(row)?.translateToString(true)
    return text
  }

  /** How many cells into its line a cell is. */
  offsetOf({ x, y }: IBufferCellPosition): number {
    return (y - this.cell(this.at(y)).y) * this.#cols + x
  }

  cell(line: number, offset = 0): IBufferCellPosition {
    return { x: offset % this.#cols, y: (this.#starts[line] ?? 0) + Math.floor(offset / this.#cols) }
  }
}
