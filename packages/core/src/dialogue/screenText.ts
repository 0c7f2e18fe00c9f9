import type { Screen } from "../screen/Screen.js"

/** The text of the screen that is showing: rows on the alternate one, lines on the normal one. */
export interface ScreenText {
  readonly isAlternate: boolean
  /** The number of `lines[0]`, so that two of these can be compared after scrolling. */
  readonly first: number
  readonly lines: ReadonlyArray<string>
  /** The index in `lines` of the cursor's line. */
  readonly at: number
  readonly beforeCursor: string
  readonly afterCursor: string
  /** The screen's height. */
  readonly rows: number
}

/** tmux draws this between panes. */
export const paneBorder = "│"

export const screenText = (screen: Screen): ScreenText => {
  const { rows } = screen.size
  if (!screen.modes.alternateScreen) {
    const { settled, lines, cursor, unfinished } = screen.lines()
    const [beforeCursor, afterCursor] = [unfinished.slice(0, cursor.column), unfinished.slice(cursor.column)]
    return { isAlternate: false, first: settled, lines, at: cursor.line - settled, beforeCursor, afterCursor, rows }
  }
  const { text, cursor } = screen.view()
  const lines = text === "" ? [] : text.split("\n")
  const before = screen.rowBeforeCursor()
  // Only the cursor's own pane counts.
  const beforeCursor = before.split(paneBorder).at(-1) ?? ""
  const afterCursor = (lines[cursor.row] ?? "").slice(before.length).split(paneBorder)[0] ?? ""
  return { isAlternate: true, first: 0, lines, at: cursor.row, beforeCursor, afterCursor, rows }
}

/** The number of the cursor's line. */
export const cursorLineOf = ({ first, at }: ScreenText): number => first + at
