import type { Frame, Look, Piece, Reel } from "../src/film/Show.js"
import { element } from "./elements.js"

/** A box as wide as its cells, so that the columns line up whatever font the browser finds for a character. */
const box = (text: string, cells: number): HTMLElement => {
  const span = element("span", "", text)
  span.style.width = `${cells}ch`
  return span
}

const drawPiece = ([text, , cells]: Piece, { ink, paper, bold, italic, underline, strike }: Look): HTMLElement => {
  const parts = cells === undefined ? (text.match(/[ -~]+|./gs) ?? []) : [text]
  const boxes = parts.map((part) => box(part, cells ?? part.length))
  const lines = `${underline ? "underline" : ""} ${strike ? "line-through" : ""}`
  for (const { style } of boxes) style.textDecoration = lines
  const span = element("span", "", ...boxes)
  Object.assign(span.style, {
    color: ink,
    backgroundColor: paper,
    fontWeight: bold ? "bold" : "",
    fontStyle: italic ? "italic" : "",
  })
  return span
}

/** A terminal's screen, as text that can be selected. A row that has not changed keeps its selection. */
export class ScreenView {
  readonly #rows = element("div", "rows")
  readonly #cursor = element("div", "cursor")
  readonly #grid = element("div", "grid", this.#rows, this.#cursor)
  readonly element = element("div", "screen", this.#grid)
  #shown: { readonly reel: Reel; readonly frame: Frame | undefined } | undefined

  /** With no frame, the program has not started. */
  show(reel: Reel, frame: Frame | undefined): void {
    const before = this.#shown?.reel === reel ? this.#shown.frame : undefined
    this.#shown = { reel, frame }
    const { cols = 80, rows: all = [], blank = -1 } = frame ?? reel.frames[0] ?? {}
    const { style } = this.element
    style.setProperty("--cols", String(cols))
    style.setProperty("--rows", String(all.length))
    style.backgroundColor = reel.looks[blank]?.paper ?? ""

    const rows = frame?.rows ?? []
    while (this.#rows.children.length > rows.length) this.#rows.lastChild?.remove()
    for (const [y, number] of rows.entries()) {
      if (number === before?.rows[y]) continue
      const row = this.#rows.children[y] ?? this.#rows.appendChild(element("div"))
      const pieces = (reel.rows[number] ?? []).map((piece) => drawPiece(piece, reel.looks[piece[1]] as Look))
      row.replaceChildren(...(pieces.length > 0 ? pieces : [element("br")]))
    }

    const [row = 0, column = 0] = frame?.cursor ?? []
    this.#cursor.hidden = frame?.cursor === undefined
    Object.assign(this.#cursor.style, {
      top: `calc(${row} * var(--row))`,
      left: `${column}ch`,
      backgroundColor: reel.looks[blank]?.ink,
    })
  }
}
