import type * as Effect from "effect/Effect"
import type { Size } from "../driver/PtyDriver.js"
import type { Block } from "../lines/Block.js"
import type { Position } from "../lines/Line.js"
import { type LineSource, lineSource } from "../lines/LineSource.js"
import type { LineStore } from "../lines/LineStore.js"
import type { Notifier } from "../Notifier.js"
import type { Flow } from "../output/Flow.js"
import { Bookmark, isBefore } from "./Bookmark.js"
import { Bookmarks } from "./Bookmarks.js"
import type { DefaultColours } from "./colours.js"
import { type Dump, type Emulator, type Modes, type Rows, usedRows } from "./Emulator.js"
import { LineBuilder } from "./LineBuilder.js"
import { Moments } from "./Moments.js"
import { Pacer } from "./Pacer.js"
import type { ScreenView } from "./ScreenView.js"
import type { StyledScreen } from "./StyledScreen.js"
import { FloodShortcut } from "./shortcut/FloodShortcut.js"
import { newRowsOf, type StyledWith, styledViewOf, viewOf, wrappedLinesOf } from "./views.js"
import { XtermEmulator } from "./xterm/XtermEmulator.js"

export interface ScreenParts {
  readonly size: Size
  readonly history: LineStore
  readonly flow: Flow
  readonly changes: Notifier
  readonly reply: (text: string) => void
  /** Told when some output could not be drawn. */
  readonly onFault?: ((cause: unknown) => void) | undefined
  readonly colours?: DefaultColours | undefined
  /** Lines have a tab where the program printed one, and not the blanks that it made. */
  readonly keepTabs?: boolean | undefined
}

/** The text of a line as it is at this instant. It is empty for one that has left the screen. */
export type LineAt = (line: number) => string

/** Hears what a program says about its prompts, with the place in the lines where it said so. */
export interface ScreenListener {
  /** The payload of an OSC 133 or 633. */
  shellMark?(payload: string, at: Position, lineAt: LineAt): void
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

/** `clear` addresses one row, and a status line two. A program that addresses this many is drawing a picture. */
const paintedRows = 3

/** A session's screen. It keeps the picture, and passes lines to history as they settle. */
export class Screen {
  readonly history: LineStore
  readonly listeners = new Set<ScreenListener>()
  readonly bookmarks: Bookmarks
  readonly moments = new Moments()
  /** Each hears the lines that settle, whether or not history keeps them. */
  readonly followers = new Set<(block: Block) => void>()
  /** How many lines had settled when the program last erased the scrollback, if it has. History keeps them. */
  erasedLines: number | undefined
  /** Where the current program's output begins. */
  programStart: Position = { line: 0, column: 0 }
  readonly #builder: LineBuilder
  readonly #pacer: Pacer
  readonly #parts: ScreenParts
  #emulator: Emulator
  /** Units of output that the emulator has yet to be given. */
  #queued = 0
  #isFresh = true
  #answering = true
  #lines: ScreenLines | undefined
  /** Rows of the normal screen that the cursor has been sent to, since it last scrolled or was cleared. */
  #addressed: Set<number> | undefined

  constructor(parts: ScreenParts) {
    this.history = parts.history
    this.#parts = parts
    this.#pacer = new Pacer(parts.flow, parts.changes)
    this.#builder = new LineBuilder(parts.keepTabs ?? false, (block) => {
      this.history.append(block)
      for (const follower of this.followers) follower(block)
    })
    this.bookmarks = new Bookmarks(this.#builder, this.moments)
    this.#emulator = this.#open(parts.size)
  }

  get isCaughtUp(): boolean {
    return this.#pacer.isIdle
  }

  get size(): Size {
    return this.#emulator.size
  }

  get modes(): Modes {
    return this.#emulator.modes
  }

  /** A program has drawn all over the normal screen, as dialog does, and the cursor is still inside its picture. */
  get isPainted(): boolean {
    const rows = this.#rows("normal")
    return (this.#addressed?.size ?? 0) >= paintedRows && usedRows(rows) > rows.y + 1
  }

  caughtUp(): Effect.Effect<void> {
    return this.#pacer.caughtUp()
  }

  /** Gives up the output that has not been drawn yet, which would keep a host that is closing at work. */
  dropBacklog(): void {
    this.#pacer.drop()
  }

  /** `at` is when it was printed, if that is known. */
  write(text: string, { answer, at }: { readonly answer: boolean; readonly at?: number | undefined }): void {
    let rest = text
    this.#queued += text.length
    this.#pacer.run(() => {
      if (rest === text && at !== undefined && this.moments.isDue(at, text.length)) this.#beginMoment(at)
      this.#answering = answer
      this.#isFresh = false
      this.#lines = undefined
      if (rest === text) this.bookmarks.tellAfresh()
      const written = this.#emulator.write(rest)
      this.#queued -= written
      rest = rest.slice(written)
      this.#builder.publish()
      return rest === ""
    }, text.length)
  }

  resize(size: Size): void {
    this.whenDrawn(() => {
      this.#emulator.resize(size)
      this.#changed()
    })
  }

  /** Gives the next program a fresh terminal. What the last one left on the screen settles as lines. */
  startProgram(): void {
    this.whenDrawn(() => {
      if (this.#isFresh) return
      this.#emulator.close()
      this.#builder.settleCarried()
      this.#emulator = this.#open(this.#emulator.size)
      this.#isFresh = true
      this.moments.clear()
      this.#changed()
      this.programStart = { line: this.lines().settled, column: 0 }
    })
  }

  /** Before any output: history has this many lines already, from an earlier host. */
  skipLines(count: number): void {
    this.#builder.skip(count)
    this.#changed()
  }

  /** From now on, only the rows of the alternate screen that are drawn on again are new. */
  forgetDrawnRows(): void {
    this.#emulator.forgetDrawnRows()
  }

  newAlternateRows(): Array<string> {
    return newRowsOf(this.#emulator, this.#rows("active"))
  }

  /** The lines that wrap over several rows, as far as they show. A full-screen program's rows wrap only by accident. */
  wrappedLines(): Array<string> {
    return this.modes.alternateScreen || this.isPainted ? [] : wrappedLinesOf(this.#rows("normal"))
  }

  /** The text of the cursor's row on the screen that is showing, up to the cursor. */
  rowBeforeCursor(): string {
    const rows = this.#rows("active")
    return rows.text(rows.y, rows.x)
  }

  view(): ScreenView {
    return viewOf(this.#emulator, this.#rows("active"))
  }

  styledView(): StyledScreen {
    return this.styledBy((rows, y) => rows.runs(y))
  }

  /** The styled screen, with each row in a form of the caller's choice. */
  styledBy<Row>(read: (rows: Rows, y: number) => Row): StyledWith<Row> {
    return styledViewOf(this.#emulator, this.#rows("active"), read)
  }

  /** The terminal's state as output. `withCarried`: it starts with what has scrolled off of the top row's line. */
  dump(withCarried: boolean): Dump & { readonly size: Size } {
    this.#rows("normal")
    const { text, waiting } = this.#emulator.dump(withCarried ? this.#builder.carried : "")
    return { text, waiting: waiting + this.#queued, size: this.#emulator.size }
  }

  lines(): ScreenLines {
    const rows = this.#rows("normal")
    if (this.#lines !== undefined) return this.#lines
    const { settled } = this.#builder
    const lines = this.#builder.onScreen(rows)
    const cursor = this.#builder.position(rows)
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
      this.#rows("normal")
      action()
      return true
    }, 0)
  }

  #open(size: Size): Emulator {
    const builder = this.#builder
    const emulator = new XtermEmulator(
      size,
      {
        rowLeaves: (rows, y, continues) => {
          this.#addressed = undefined
          this.bookmarks.rowLeaves()
          builder.rowLeaves(rows, y, continues)
        },
        rowAddressed: (row) => {
          this.#addressed = (this.#addressed ?? new Set<number>()).add(row)
        },
        scrollbackErased: () => {
          this.erasedLines = builder.settled
        },
        beforePrint: (rows) => this.bookmarks.beforePrint(rows),
        bracketedPaste: (enabled, rows) => {
          for (const listener of this.listeners) listener.bracketedPaste?.(enabled, builder.position(rows))
        },
        shellMark: (payload, rows) => {
          const lineAt: LineAt = (line) => builder.onScreen(rows)[line - builder.settled] ?? ""
          for (const listener of this.listeners) listener.shellMark?.(payload, builder.position(rows), lineAt)
        },
        reply: (text) => this.#answering && this.#parts.reply(text),
        fault: (cause) => this.#parts.onFault?.(cause),
      },
      this.#parts.colours,
    )
    return new FloodShortcut(emulator, {
      keepTabs: this.#parts.keepTabs ?? false,
      mayPass: (rows) => this.bookmarks.areBehindCursor(rows),
      pass: ({ text, lines, start }) => builder.addUnseen(text, lines, start.midLine),
    })
  }

  /** Looks at a screen. That draws what the shortcut has left waiting, which may settle lines. */
  #rows(screen: "normal" | "active"): Rows {
    const rows = this.#emulator.rows(screen)
    this.bookmarks.tellAfresh()
    this.#builder.publish()
    return rows
  }

  #beginMoment(at: number): void {
    const alternateRows = this.modes.alternateScreen ? this.view().text.split("\n") : []
    const cells = this.size.cols * this.size.rows + this.#builder.carried.length
    this.moments.begin(at, this.bookmarkNow(), cells, alternateRows)
  }

  #changed(): void {
    this.#lines = undefined
    this.#builder.publish()
  }
}
