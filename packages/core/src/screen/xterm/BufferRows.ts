import type { Rows } from "../Emulator.js"
import { type Buffer, cellWords, content, type Line } from "./internals.js"
import { isGap, tabLength } from "./tabs.js"

const tab = 0x09
const space = 0x20

/** Every row that leaves the screen is read here, so it makes one string, where xterm.js would make one for each cell. */
const textOf = (line: Line, cells: number | undefined, keepTabs: boolean): string => {
  const data = line._data
  const end = Math.min(cells ?? line.getTrimmedLength(), line.length)
  const units: Array<number> = new Array(end)
  let length = 0
  for (let x = 0; x < end; ) {
    const cell = data[x * cellWords] as number
    const codePoint = cell & content.hasText
    let width = cell >> content.widthShift || 1
    if (isGap(codePoint)) {
      const crossed = keepTabs ? tabLength(line, x, end) : 0
      units[length++] = crossed > 0 ? tab : space
      width = crossed || 1
    } else if (codePoint <= 0xffff) units[length++] = codePoint
    else {
      const text = cell & content.isCombined ? (line._combined[x] as string) : String.fromCodePoint(codePoint)
      for (let index = 0; index < text.length; index++) units[length++] = text.charCodeAt(index)
    }
    x += width
  }
  units.length = length
  return String.fromCharCode.apply(null, units)
}

/** Reads one of the terminal's two buffers. */
export class BufferRows implements Rows {
  readonly #buffer: Buffer

  constructor(buffer: Buffer) {
    this.#buffer = buffer
  }

  get count(): number {
    return this.#buffer.lines.length
  }

  get cols(): number {
    return this.#buffer.lines.get(0).length
  }

  get x(): number {
    return this.#buffer.x
  }

  get y(): number {
    return this.#buffer.y
  }

  isWrapped(y: number): boolean {
    return this.#buffer.lines.get(y).isWrapped
  }

  isEmpty(y: number): boolean {
    return this.#buffer.lines.get(y).getTrimmedLength() === 0
  }

  text(y: number, cells?: number): string {
    return textOf(this.#buffer.lines.get(y), cells, false)
  }

  textWithTabs(y: number, cells?: number): string {
    return textOf(this.#buffer.lines.get(y), cells, true)
  }
}
