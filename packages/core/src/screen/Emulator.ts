import type { Size } from "../driver/PtyDriver.js"
import { trimBlanks } from "../lines/Block.js"
import type { ScreenModes } from "./ScreenView.js"
import type { StyledRun, StyledScreen, Theme } from "./StyledScreen.js"

/** The rows of one screen, and its cursor. It is a live view: the next write changes it. */
export interface Rows {
  readonly count: number
  readonly cols: number
  /** The cursor's column: one past the last while a wrap is pending. */
  readonly x: number
  readonly y: number
  /** Whether a row goes on from the one above, which the text filled. */
  isWrapped(y: number): boolean
  /** Whether nothing is printed on a row, not even a space. */
  isEmpty(y: number): boolean
  /** A row's text up to the last thing printed on it, or else of exactly its first `cells` cells. */
  text(y: number, cells?: number): string
  /** The same, with a tab in place of the blanks that one made. */
  textWithTabs(y: number, cells?: number): string
  runs(y: number): Array<StyledRun>
  /** Copies a row, which is quick, so that its runs can be worked out after more has been drawn. */
  runsLater(y: number): () => Array<StyledRun>
  /** A row's text among the sequences that style it. They start from the default pen, and leave it so. */
  textWithStyles(y: number): string
}

/** All that a program has set, which decides how it wants its input and whether its picture is whole. */
export interface Modes extends ScreenModes {
  readonly cursorVisible: boolean
  /** The program has begun a synchronized frame (mode 2026), and has not ended it. */
  readonly frameOpen: boolean
  readonly applicationKeypad: boolean
  readonly focusEvents: boolean
  /** What the program hears of: presses (mode 9), releases too (1000), drags too (1002), or every move (1003). */
  readonly mouse: "none" | "press" | "click" | "drag" | "move"
  readonly mouseEncoding: "default" | "sgr" | "sgrPixels"
  /** The flags of kitty's keyboard protocol that are in force on this screen. */
  readonly kittyKeys: number
  /** xterm's level: 0, 1 or 2. */
  readonly modifyOtherKeys: number
}

/** A synchronized frame that has not ended in this time is taken as it is, as terminals do. */
export const frameMs = 1_000

/** What an emulator tells its screen, in the middle of a write. `rows` are always the normal screen's. */
export interface EmulatorEvents {
  /** Row `y` is about to leave for good. `continues`: its line goes on in the next. */
  rowLeaves(rows: Rows, y: number, continues: boolean): void
  /** A terminal with scrollback would now drop the rows that have left, as at `clear` and `reset`. */
  scrollbackErased?(): void
  /** Text is about to be drawn at the cursor. */
  beforePrint(rows: Rows): void
  /** The cursor is about to be sent to a row of the normal screen by that row's number. */
  rowAddressed(row: number): void
  bracketedPaste(enabled: boolean, rows: Rows): void
  /** The payload of an OSC 133 or 633. */
  shellMark(payload: string, rows: Rows): void
  reply(text: string): void
  /** Drawing threw, so the rest of that write was not drawn. */
  fault?(cause: unknown): void
}

const ignore = (): void => {}

/** For output that is drawn again, when no program is there to be answered. */
export const unheard: EmulatorEvents = {
  rowLeaves: ignore,
  beforePrint: ignore,
  rowAddressed: ignore,
  bracketedPaste: ignore,
  shellMark: ignore,
  reply: ignore,
}

/** A terminal's whole state, as output. */
export interface Dump {
  /** Makes a fresh terminal of the same size into this one. Lines may be printed in it first, to scroll off. */
  readonly text: string
  /** It leaves out this many units at the end of what was written: a sequence that has begun and not ended. */
  readonly waiting: number
}

/** A synchronous terminal with no scrollback: it hands over each row that would have gone there. */
export interface Emulator {
  readonly size: Size
  readonly modes: Modes
  readonly title: string
  readonly theme: Theme
  /** Takes as much from the start of the text as is quick to draw, and says how much that was. */
  write(text: string): number
  resize(size: Size): void
  rows(screen: "normal" | "active"): Rows
  /** `carried` is the start of the top row's line, which has left the screen. */
  dump(carried: string): Dump
  /** Hands over what is on the normal screen. Nothing may be written afterwards. */
  close(): void
  /** From now on, only the rows of the alternate screen that are drawn on again are new. */
  forgetDrawnRows(): void
  isNewRow(y: number): boolean
}

/** An emulator that text can be led round. */
export interface BypassableEmulator extends Emulator {
  /** Whether text would now do nothing but print itself, wrap, and scroll the whole normal screen. */
  readonly isPlain: boolean
  /** Where a tab takes the cursor from a column. */
  nextTabStop(x: number): number
  /**
   * Hands over the rows before the cursor, and goes on from the top of an empty screen. `midLine`: the next character
   * would have wrapped, so the top row goes on from the last that left.
   */
  scrollAway(midLine: boolean): void
}

export const isBlank = (rows: Rows, y: number): boolean => rows.isEmpty(y) || !/[^ ]/.test(rows.text(y))

/** How many rows there are down to the last that shows some text, of the first `count`. */
export const usedRows = (rows: Rows, count: number = rows.count): number => {
  let used = count
  while (used > 0 && isBlank(rows, used - 1)) used--
  return used
}

export const wrapsIn = (rows: Rows): StyledScreen["wraps"] =>
  Array.from({ length: rows.count - 1 }, (_, row) => row)
    .filter((row) => rows.isWrapped(row + 1))
    .map((row) => {
      const text = rows.text(row)
      return { row, blanks: text.length - trimBlanks(text).length }
    })
