import type * as Effect from "effect/Effect"
import type { Size } from "../driver/PtyDriver.js"
import { type Block, trimBlanks } from "../lines/Block.js"
import type { LineStore } from "../lines/History.js"
import type { Position } from "../lines/Line.js"
import { type LineSource, lineSource } from "../lines/LineSource.js"
import type { Notifier } from "../Notifier.js"
import type { Flow } from "../output/Flow.js"
import { Prompts } from "../shell/Prompts.js"
import { Emulator } from "./Emulator.js"
import type { Row } from "./Grid.js"
import { isBefore, Mark } from "./Mark.js"
import { Pacer } from "./Pacer.js"
import { isPlainText, passingLines } from "./plainText.js"
import type { ScreenModes, ScreenView } from "./ScreenView.js"
import { Transcript } from "./Transcript.js"

/** Plain text is put off until there is this much, or somebody looks. V8 makes strings over 128 KB more slowly. */
const maxPutOff = 98_304

/** One character can cost as much as redrawing every cell, so a step parses about this many, divided by the cells. */
const cellsPerStep = 2_000_000

export interface ScreenParts {
  readonly size: Size
  readonly history: LineStore
  readonly flow: Flow
  readonly changes: Notifier
  readonly reply: (text: string) => void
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
  readonly prompts = new Prompts()
  /** The marks that hear where text is drawn. */
  marks: ReadonlyArray<Mark> = []
  /** Each hears the lines that settle, whether or not history keeps them. */
  readonly followers = new Set<(block: Block) => void>()
  readonly #emulator: Emulator
  readonly #transcript: Transcript
  readonly #pacer: Pacer
  #putOff: Array<string> = []
  #putOffLength = 0
  #answering = true
  #lines: ScreenLines | undefined
  /** Rows of the alternate screen drawn on since the last write. Undefined before the first. */
  #drawnRows: WeakSet<Row> | undefined

  constructor({ size, history, flow, changes, reply }: ScreenParts) {
    this.history = history
    this.#pacer = new Pacer(flow, changes)
    this.#transcript = new Transcript((block) => {
      history.append(block)
      for (const follower of this.followers) follower(block)
    })
    this.#emulator = new Emulator(size, {
      rowLeaves: (row, continues) => this.#transcript.rowLeaves(row, continues),
      beforePrint: () => this.#tellMarks(),
      alternateRowDrawn: (row) => this.#drawnRows?.add(row),
      bracketedPaste: (enabled) => this.prompts.bracketedPaste(enabled, this.#position()),
      shellMark: (payload) => this.prompts.shellMark(payload, this.#position()),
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
        this.#putOff.push(text)
        this.#putOffLength += text.length
        if (this.#putOffLength >= maxPutOff) this.#drawPutOff({ mayLeave: maxPutOff / 2 })
        return true
      }
      this.#drawPutOff()
      const { cols, rows } = this.#emulator.size
      const step = text.slice(parsed, parsed + Math.max(16, Math.floor(cellsPerStep / (cols * rows))))
      this.#answering = answer
      this.#parse(step)
      parsed += step.length
      return parsed === text.length
    }, text.length)
  }

  resize(size: Size): void {
    this.#then(() => {
      this.#emulator.resize(size)
      this.#changed()
    })
  }

  /** Undoes what the last program left behind: an unfinished sequence, the alternate screen, and its modes. */
  startProgram(shellNonce: string | undefined): void {
    this.#then(() => {
      this.#parse(`\x18${this.#emulator.onAlternate ? "\x1b[?1049l" : ""}\x1b[!p`)
      this.prompts.startProgram(shellNonce)
    })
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
    this.#drawPutOff()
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
    this.#drawPutOff()
    if (this.#lines !== undefined) return this.#lines
    const { settled } = this.#transcript
    const lines = this.#transcript.onScreen(this.#emulator.rows("normal"), this.#emulator.cursor("normal"))
    const cursor = this.#position()
    this.#lines = { settled, lines, cursor, unfinished: (lines[cursor.line - settled] ?? "").padEnd(cursor.column) }
    return this.#lines
  }

  source(): LineSource {
    const { settled, lines } = this.lines()
    return lineSource(this.history, settled, lines)
  }

  /** A mark to which all that is on the screen now is old, below the cursor too. */
  markNow(): Mark {
    const { settled, lines, cursor } = this.lines()
    const end = { line: settled + lines.length - 1, column: lines.at(-1)?.length ?? 0 }
    return new Mark(isBefore(cursor, end) ? end : cursor)
  }

  #then(action: () => void): void {
    this.#pacer.run(() => {
      this.#drawPutOff()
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
    this.#transcript.publish()
  }

  #position(): Position {
    return this.#transcript.position(this.#emulator.rows("normal"), this.#emulator.cursor("normal"))
  }

  #tellMarks(): void {
    let position: Position | undefined
    for (const mark of this.marks) {
      if (mark.position.line < this.#transcript.settled) continue
      position ??= this.#position()
      mark.drawnAt(position)
    }
  }

  /**
   * The flood shortcut: plain lines that would scroll off before anyone could see them go straight to history. While
   * nobody looks, up to `mayLeave` units after them stay put off, so an unwatched flood never meets the emulator.
   */
  #drawPutOff({ mayLeave } = { mayLeave: 0 }): void {
    if (this.#putOffLength === 0) return
    const text = this.#putOff.join("")
    this.#putOff = []
    this.#putOffLength = 0
    const { rows } = this.#emulator.size
    let drawn = 0
    while (drawn < text.length) {
      const passing = this.#mayPass() ? passingLines(text, drawn, rows) : undefined
      if (passing !== undefined) {
        // Scrolling settles the rows above the cursor, as the passing lines would have.
        const { y } = this.#emulator.cursor("normal")
        if (y > 0) this.#parse(`\x1b[${y}S\x1b[H`)
        this.#transcript.settleUnseen(passing.text, passing.count)
        drawn = passing.end
        if (text.length - drawn <= mayLeave) {
          this.#putOff = [text.slice(drawn)]
          this.#putOffLength = text.length - drawn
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
    for (const mark of this.marks) if (isBefore(position, mark.position)) return false
    return this.#emulator
      .rows("normal")
      .every((row, index) => index < y || (row.getTrimmedLength() === 0 && !row.isWrapped))
  }
}
