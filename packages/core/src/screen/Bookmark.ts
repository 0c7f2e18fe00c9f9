import type { Position } from "../lines/Line.js"

export const isBefore = (a: Position, b: Position): boolean =>
  a.line < b.line || (a.line === b.line && a.column < b.column)

/** Tells new text from old. New is what lies after a position, and what has been drawn before it since. */
export class Bookmark {
  position: Position
  /** For each line that was drawn on before the position: from which column. */
  readonly #redrawn: Map<number, number>

  constructor(position: Position, redrawn?: ReadonlyMap<number, number>) {
    this.position = position
    this.#redrawn = new Map(redrawn)
  }

  /** The offset of the first line that may hold new text. */
  get firstLine(): number {
    return Math.min(this.position.line, ...this.#redrawn.keys())
  }

  /** The column from which a line is new, if any of it is. */
  newFrom(line: number): number | undefined {
    if (line > this.position.line) return 0
    const redrawn = this.#redrawn.get(line)
    return line === this.position.line ? Math.min(redrawn ?? Infinity, this.position.column) : redrawn
  }

  drawnAt(at: Position): void {
    if (isBefore(at, this.position))
      this.#redrawn.set(at.line, Math.min(at.column, this.#redrawn.get(at.line) ?? Infinity))
  }

  /** Makes everything before `to` old. */
  advance(to: Position): void {
    for (const line of this.#redrawn.keys()) if (line <= to.line) this.#redrawn.delete(line)
    if (isBefore(to, this.position)) this.drawnAt(to)
    else this.position = to
  }

  /** Makes new all that is new to another bookmark. */
  include(other: Bookmark): void {
    if (isBefore(other.position, this.position)) this.position = other.position
    for (const [line, column] of other.#redrawn) this.drawnAt({ line, column })
  }

  copy(): Bookmark {
    return new Bookmark(this.position, this.#redrawn)
  }
}
