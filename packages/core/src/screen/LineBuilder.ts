import { limits } from "../limits.js"
import { type Block, blockOf, splitLongLine, trimBlanks } from "../lines/Block.js"
import type { Position } from "../lines/Line.js"
import { isBlank, type Row } from "./Grid.js"

interface Cursor {
  readonly x: number
  readonly y: number
}

const textOf = (row: Row): string => row.translateToString(true)

/** Turns rows into lines: it joins soft wraps, splits what is too long, and numbers the lines as they settle. */
export class LineBuilder {
  readonly #onSettled: (block: Block) => void
  #published = 0
  #unpublished: Array<string> = []
  /** The start of a line that has left the screen while its end has not. */
  #carried: string | undefined

  constructor(onSettled: (block: Block) => void) {
    this.#onSettled = onSettled
  }

  get settled(): number {
    return this.#published + this.#unpublished.length
  }

  rowLeaves(row: Row, continues: boolean): void {
    if (!row.isWrapped) this.settleCarried()
    let text = (this.#carried ?? "") + textOf(row)
    if (text.length > limits.line) {
      const pieces = splitLongLine(text)
      text = pieces.pop() ?? ""
      for (const piece of pieces) this.#unpublished.push(trimBlanks(piece))
    }
    this.#carried = text
    if (!continues) this.settleCarried()
  }

  settleCarried(): void {
    if (this.#carried !== undefined) this.#unpublished.push(trimBlanks(this.#carried))
    this.#carried = undefined
  }

  /** Settles lines that never went through the emulator. */
  settleUnseen(text: string, count: number): void {
    this.settleCarried()
    this.publish()
    this.#emit({ offset: this.#published, count, text })
  }

  /** Passes on, as one block, the lines that have settled since the last time. */
  publish(): void {
    if (this.#unpublished.length === 0) return
    const block = blockOf(this.#published, this.#unpublished)
    this.#unpublished = []
    this.#emit(block)
  }

  /** The lines that follow the settled ones. An empty unfinished line is not among them. */
  onScreen(rows: ReadonlyArray<Row>, cursor: Cursor): Array<string> {
    const used =
      Math.max(
        cursor.y,
        rows.findLastIndex((row) => !isBlank(row)),
      ) + 1
    const lines = this.#join(rows.slice(0, used)).flatMap((line) => splitLongLine(line.text()).map(trimBlanks))
    if (lines.at(-1) === "" && this.position(rows, cursor).line >= this.settled + lines.length - 1) lines.pop()
    return lines
  }

  /** Where the cursor is in the lines. This runs while text is being drawn, so it reads as few cells as it can. */
  position(rows: ReadonlyArray<Row>, { x, y }: Cursor): Position {
    const above = this.#join(rows.slice(0, y + 1))
    const own = above.pop()
    let line = this.settled
    for (const { mayBeLong, text } of above) line += mayBeLong ? splitLongLine(text()).length : 1
    const pieces = splitLongLine(own?.text(x) ?? "")
    return { line: line + pieces.length - 1, column: pieces.at(-1)?.length ?? 0 }
  }

  #emit(block: Block): void {
    this.#published += block.count
    this.#onSettled(block)
  }

  /** Groups rows into lines, whose text is read only on demand. */
  #join(rows: ReadonlyArray<Row>): Array<JoinedRows> {
    const groups: Array<Array<Row>> = this.#carried === undefined ? [] : [[]]
    for (const row of rows) {
      const last = groups.at(-1)
      if (row.isWrapped && last !== undefined) last.push(row)
      else groups.push([row])
    }
    return groups.map((group, index) => {
      const start = index === 0 ? (this.#carried ?? "") : ""
      return {
        mayBeLong: start.length + group.length * limits.size > limits.line,
        text: (cells) =>
          group.reduce(
            (text, row, y) =>
              text +
              (cells !== undefined && y === group.length - 1 ? row.translateToString(false, 0, cells) : textOf(row)),
            start,
          ),
      }
    })
  }
}

interface JoinedRows {
  readonly mayBeLong: boolean
  /** All of the line, or as far as this many cells of its last row. */
  text(cells?: number): string
}
