import type * as Effect from "effect/Effect"
import type { Size } from "../driver/PtyDriver.js"
import { type Block, trimBlanks } from "../lines/Block.js"
import type { LineStore } from "../lines/History.js"
import type { Position } from "../lines/Line.js"
import { type LineSource, lineSource } from "../lines/LineSource.js"
import type { Notifier } from "../Notifier.js"
import type { Flow } from "../output/Flow.js"
import { Bookmark, isBefore } from "./Bookmark.js"
import { Emulator } from "./Emulator.js"
import type { Row } from "./Grid.js"
import { LineBuilder } from "./LineBuilder.js"
import { Pacer } from "./Pacer.js"
import { isPlainText, passingLines } from "./plainText.js"
import type { ScreenModes, ScreenView } from "./ScreenView.js"

/** Plain text stays undrawn until there is this much, or somebody looks. V8 makes strings over 128 KB more slowly. */
const maxUndrawn = 98_304

/** One character can cost as much as redrawing every cell, so a step parses about this many, divided by the cells. */
const cellsPerStep = 2_000_000

export interface ScreenParts {
  readonly size: Size
  readonly history: LineStore
  readonly flow: Flow
  readonly changes: Notifier
  readonly reply: (text: string) => void
}

/** Hears what a program says about its prompts, with the place in the lines where it said so. */
export interface ScreenListener {
  /** The payload of an OSC 133. */
  shellMark?(payload: string, at: Position): void
  bracketedPaste?(enabled: boolean, at: Position): void
}

/** The lines of the normal screen at one moment. */
export interface ScreenLines {
  /** How many lines have settled, and so the offset of the first one here. */
  readonly settled: number
  readonly lines: ReadonlyArray<string>
  readonly cursor: Position
  /** The cursor's line, with its blanks up to the cursor. */
  readonly unfinished: string
}

/** The one interpreter of a session's output. It keeps the picture, and passes lines to history as they settle. */
export class Screen {
  readonly history: LineStore
  readonly listeners = new Set<ScreenListener>()
  /** The bookmarks that hear where text is drawn. */
  bookmarks: ReadonlyArray<Bookmark> = []
  /** Each hears the lines that settle, whether or not history keeps them. */
  readonly followers = new Set<(block: Block) => void>()
  readonly #emulator: Emulator
  readonly #builder: LineBuilder
  readonly #pacer: Pacer
  #undrawn: Array<string> = []
  #undrawnLength = 0
  #answering = true
  #lines: ScreenLines | undefined
  /** Rows of the alternate screen drawn on since the last write. Undefined before the first. */
  #drawnRows: WeakSet<Row> | undefined

  constructor({ size, history, flow, changes, reply }: ScreenParts) {
    this.history = history
    this.#pacer = new Pacer(flow, changes)
    this.#builder = new LineBuilder((block) => {
      history.append(block)
      for (const follower of this.followers) follower(block)
    })
    this.#emulator = new Emulator(size, {
      rowLeaves: (row, continues) => this.#builder.rowLeaves(row, continues),
      beforePrint: () => this.#tellBookmarks(),
      alternateRowDrawn: (row) => this.#drawnRows?.add(row),
      bracketedPaste: (enabled) => {
        for (const listener of this.listeners) listener.bracketedPaste?.(enabled, this.#position())
      },
      shellMark: (payload) => {
        for (const listener of this.listeners) listener.shellMark?.(payload, this.#position())
      },
      reply: (text) => this.#answering && reply(text),
    })
  }

  get isCaughtUp(): boolean {
    return this.#pacer.isIdle
  }

  get modes(): ScreenModes {
    return this.#emulator.modes
  }

  caughtUp(): Effect.Effect<void> {
    return this.#pacer.caughtUp()
  }

  write(text: string, { answer }: { readonly answer: boolean }): void {
    let parsed = 0
    this.#pacer.run(() => {
      if (parsed === 0 && this.#emulator.isPlain && isPlainText(text)) {
        this.#undrawn.push(text)
        this.#undrawnLength += text.length
        if (this.#undrawnLength >= maxUndrawn) this.#drawUndrawn({ mayLeave: maxUndrawn / 2 })
        return true
      }
      this.#drawUndrawn()
      const { cols, rows } = this.#emulator.size
      const step = text.slice(parsed, parsed + Math.max(16, Math.floor(cellsPerStep / (cols * rows))))
      this.#answering = answer
      this.#parse(step)
      parsed += step.length
      return parsed === text.length
    }, text.length)
  }

  resize(size: Size): void {
    this.whenDrawn(() => {
      this.#emulator.resize(size)
      this.#changed()
    })
  }

  /** Undoes what the last program left behind: an unfinished sequence, the alternate screen, and its modes. */
  startProgram(): void {
    this.whenDrawn(() => this.#parse(`\x18${this.#emulator.onAlternate ? "\x1b[?1049l" : ""}\x1b[!p`))
  }

  /** From now on, only the rows of the alternate screen that are drawn on again are new. */
  forgetDrawnRows(): void {
    this.#drawnRows = new WeakSet()
  }

  newAlternateRows(): Array<string> {
    const { x, y } = this.#emulator.cursor("active")
    return this.#emulator.rows("active").flatMap((row, index) => {
      if (this.#drawnRows?.has(row) === false) return []
      const text = trimBlanks(row.translateToString(true))
      const toCursor = index === y ? row.translateToString(false, 0, x) : ""
      return toCursor.length > text.length ? [text, toCursor] : [text]
    })
  }

  view(): ScreenView {
    this.#drawUndrawn()
    const { x, y } = this.#emulator.cursor("active")
    const rows = this.#emulator.rows("active").map((row) => trimBlanks(row.translateToString(true)))
    return {
      text: rows.slice(0, rows.findLastIndex((row) => row !== "") + 1).join("\n"),
      cursor: { row: y, column: Math.min(x, this.#emulator.size.cols - 1) },
      title: this.#emulator.title,
      modes: this.modes,
    }
  }

  lines(): ScreenLines {
    this.#drawUndrawn()
    if (this.#lines !== undefined) return this.#lines
    const { settled } = this.#builder
    const lines = this.#builder.onScreen(this.#emulator.rows("normal"), this.#emulator.cursor("normal"))
    const cursor = this.#position()
    this.#lines = { settled, lines, cursor, unfinished: (lines[cursor.line - settled] ?? "").padEnd(cursor.column) }
    return this.#lines
  }

  source(): LineSource {
    const { settled, lines } = this.lines()
    return lineSource(this.history, settled, lines)
  }

  /** A bookmark to which all that is on the screen now is old, below the cursor too. */
  bookmarkNow(): Bookmark {
    const { settled, lines, cursor } = this.lines()
    const end = { line: settled + lines.length - 1, column: lines.at(-1)?.length ?? 0 }
    return new Bookmark(isBefore(cursor, end) ? end : cursor)
  }

  /** Runs an action after all the output so far has been drawn, and before any more is. */
  whenDrawn(action: () => void): void {
    this.#pacer.run(() => {
      this.#drawUndrawn()
      action()
      return true
    }, 0)
  }

  #parse(text: string): void {
    this.#emulator.parse(text)
    this.#changed()
  }

  #changed(): void {
    this.#lines = undefined
    this.#builder.publish()
  }

  #position(): Position {
    return this.#builder.position(this.#emulator.rows("normal"), this.#emulator.cursor("normal"))
  }

  #tellBookmarks(): void {
    let position: Position | undefined
    for (const bookmark of this.bookmarks) {
      if (bookmark.position.line < this.#builder.settled) continue
      position ??= this.#position()
      bookmark.drawnAt(position)
    }
  }

  /**
   * The flood shortcut: plain lines that would scroll off before anyone could see them go straight to history. While
   * nobody looks, up to `mayLeave` units after them stay undrawn, so an unwatched flood never meets the emulator.
   */
  #drawUndrawn({ mayLeave } = { mayLeave: 0 }): void {
    if (this.#undrawnLength === 0) return
    const text = this.#undrawn.join("")
    this.#undrawn = []
    this.#undrawnLength = 0
    const { rows } = this.#emulator.size
    let drawn = 0
    while (drawn < text.length) {
      const passing = this.#mayPass() ? passingLines(text, drawn, rows) : undefined
      if (passing !== undefined) {
        // Scrolling settles the rows above the cursor, as the passing lines would have.
        const { y } = this.#emulator.cursor("normal")
        if (y > 0) this.#parse(`\x1b[${y}S\x1b[H`)
        this.#builder.settleUnseen(passing.text, passing.count)
        drawn = passing.end
        if (text.length - drawn <= mayLeave) {
          this.#undrawn = [text.slice(drawn)]
          this.#undrawnLength = text.length - drawn
          return
        }
      }
      // A screenful, or else one line, after which the cursor may well be where the shortcut can start.
      let end = drawn
      for (let lines = drawn === 0 ? 1 : rows + 1; lines > 0 && end < text.length; lines--)
        end = text.indexOf("\n", end) + 1 || text.length
      this.#parse(text.slice(drawn, end))
      drawn = end
    }
  }

  /** Whether a new line starts at the cursor, with nothing at or below it that plain text would mix with. */
  #mayPass(): boolean {
    const { x, y } = this.#emulator.cursor("normal")
    if (x !== 0) return false
    const position = this.#position()
    for (const bookmark of this.bookmarks) if (isBefore(position, bookmark.position)) return false
    return this.#emulator
      .rows("normal")
      .every((row, index) => index < y || (row.getTrimmedLength() === 0 && !row.isWrapped))
  }
}
