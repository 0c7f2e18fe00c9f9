import { limits } from "../limits.js"
import { type Block, blockOf, splitLongLine, trimBlanks } from "../lines/Block.js"
import type { Position } from "../lines/Line.js"
import { head } from "../utf16.js"
import { type Rows, usedRows } from "./Emulator.js"

/** A cell's text at its longest: a character and its marks, each a surrogate pair. */
const maxCellLength = 2 * (1 + limits.marks)

/** Blanks before a split are in the middle of the text. They stay, and so a piece's length shows that it was split. */
const trimEnd = (pieces: ReadonlyArray<string>): Array<string> =>
  pieces.map((piece, index) => (index === pieces.length - 1 ? trimBlanks(piece) : piece))

/** Turns rows into lines: it joins soft wraps, splits what is too long, and numbers the lines as they settle. */
export class LineBuilder {
  readonly #keepTabs: boolean
  readonly #onSettled: (block: Block) => void
  #published = 0
  #unpublished: Array<string> = []
  /** The start of a line that has left the screen while its end has not. */
  #carried: string | undefined

  constructor(keepTabs: boolean, onSettled: (block: Block) => void) {
    this.#keepTabs = keepTabs
    this.#onSettled = onSettled
  }

  get settled(): number {
    return this.#published + this.#unpublished.length
  }

  get carried(): string {
    return this.#carried ?? ""
  }

  skip(count: number): void {
    this.#published += count
  }

  rowLeaves(rows: Rows, y: number, continues: boolean): void {
    if (!rows.isWrapped(y)) this.settleCarried()
    this.#carry(this.#text(rows, y))
    if (!continues) this.settleCarried()
  }

  settleCarried(): void {
    if (this.#carried !== undefined) this.#unpublished.push(trimBlanks(this.#carried))
    this.#carried = undefined
  }

  /** Takes text that never went through the emulator: `count` lines, and then perhaps the start of another. */
  addUnseen(text: string, count: number, midLine: boolean): void {
    const first = midLine && count > 0 ? text.indexOf("\n") + 1 : 0
    const end = count > 0 ? text.lastIndexOf("\n") + 1 : 0
    if (first > 0) this.#carry(text.slice(0, first - 1))
    if (first > 0 || !midLine) this.settleCarried()
    if (end > first) {
      this.publish()
      this.#emit({ offset: this.#published, count: first > 0 ? count - 1 : count, text: text.slice(first, end) })
    }
    if (end < text.length) this.#carry(text.slice(end))
  }

  /** Passes on, as one block, the lines that have settled since the last time. */
  publish(): void {
    if (this.#unpublished.length === 0) return
    const block = blockOf(this.#published, this.#unpublished)
    this.#unpublished = []
    this.#emit(block)
  }

  /** The lines that follow the settled ones. An empty unfinished line is not among them. */
  onScreen(rows: Rows): Array<string> {
    const joined = this.#carried === undefined ? [] : [this.#carried]
    for (let y = 0, used = Math.max(rows.y + 1, usedRows(rows)); y < used; y++)
      joined.push((rows.isWrapped(y) ? (joined.pop() ?? "") : "") + this.#text(rows, y))
    const lines = joined.flatMap((line) => trimEnd(splitLongLine(line)))
    if (lines.at(-1) === "" && this.position(rows).line >= this.settled + lines.length - 1) lines.pop()
    return lines
  }

  /** Where the cursor is in the lines. This runs while text is being drawn, so it reads as few cells as it can. */
  position(rows: Rows): Position {
    let line = this.settled
    let start = this.#carried ?? ""
    let first = 0
    for (let y = this.#carried === undefined ? 1 : 0; y <= rows.y; y++) {
      if (rows.isWrapped(y)) continue
      const mayBeLong = start.length + (y - first) * rows.cols * maxCellLength > limits.line
      line += mayBeLong ? splitLongLine(start + this.#join(rows, first, y)).length : 1
      start = ""
      first = y
    }
    const pieces = splitLongLine(start + this.#join(rows, first, rows.y) + this.#text(rows, rows.y, rows.x))
    return { line: line + pieces.length - 1, column: pieces.at(-1)?.length ?? 0 }
  }

  #text(rows: Rows, y: number, cells?: number): string {
    return this.#keepTabs ? rows.textWithTabs(y, cells) : rows.text(y, cells)
  }

  #join(rows: Rows, from: number, to: number): string {
    let text = ""
    for (let y = from; y < to; y++) text += this.#text(rows, y)
    return text
  }

  /** Only what is added is cut. To cut the whole would copy it, which doubles the work of a line that never ends. */
  #carry(more: string): void {
    let [line, rest] = [this.carried, more]
    while (line.length + rest.length > limits.line) {
      const end = head(rest, limits.line - line.length)
      this.#unpublished.push(line + end)
      line = ""
      rest = rest.slice(end.length)
    }
    this.#carried = line + rest
  }

  #emit(block: Block): void {
    this.#published += block.count
    this.#onSettled(block)
  }
}
