import { type Bookmark, isBefore } from "./Bookmark.js"
import type { Rows } from "./Emulator.js"
import type { LineBuilder } from "./LineBuilder.js"
import type { Moments } from "./Moments.js"

/** Tells a screen's bookmarks where text is drawn, so that a line which is drawn again counts as new. */
export class Bookmarks {
  /** Those of the session's readers and waits. The current moment's is told too. */
  held: ReadonlyArray<Bookmark> = []
  readonly #builder: LineBuilder
  readonly #moments: Moments
  /**
   * The cell of the last drawing that they heard of. One further along its row would tell them nothing, and nor would
   * one on a later row if that drawing was past them all.
   */
  #told: { readonly x: number; y: number; readonly isPast: boolean } | undefined

  constructor(builder: LineBuilder, moments: Moments) {
    this.#builder = builder
    this.#moments = moments
  }

  /** Whether text that is drawn from the cursor on is new to all of them anyway, so that they need not hear of it. */
  areBehindCursor(rows: Rows): boolean {
    const cursor = this.#builder.position(rows)
    return !this.#all.some(({ position }) => isBefore(cursor, position))
  }

  beforePrint(rows: Rows): void {
    const { x, y } = rows
    const told = this.#told
    if (told !== undefined && (told.y === y ? told.x <= x : told.y < y && told.isPast)) return
    const onScreen = this.#all.filter(({ position }) => position.line >= this.#builder.settled)
    const at = onScreen.length === 0 ? undefined : this.#builder.position(rows)
    if (at !== undefined) for (const bookmark of onScreen) bookmark.drawnAt(at)
    this.#told = { x, y, isPast: at === undefined || !onScreen.some(({ position }) => isBefore(at, position)) }
  }

  rowLeaves(): void {
    if (this.#told?.isPast) this.#told.y--
    else this.#told = undefined
  }

  /** There may be new bookmarks, which have heard nothing yet, so the next drawing is told wherever it is. */
  tellAfresh(): void {
    this.#told = undefined
  }

  get #all(): ReadonlyArray<Bookmark> {
    const { current } = this.#moments
    return current === undefined ? this.held : [...this.held, current]
  }
}
