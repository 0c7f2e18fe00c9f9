// What a screen's rows look like to a reader.
import { trimBlanks } from "../lines/Block.js"
import { type Emulator, type Rows, usedRows, wrapsIn } from "./Emulator.js"
import type { ScreenView } from "./ScreenView.js"
import type { StyledScreen } from "./StyledScreen.js"

export const viewOf = ({ modes, title }: Emulator, rows: Rows): ScreenView => {
  const { alternateScreen, applicationCursorKeys, bracketedPaste } = modes
  return {
    text: Array.from({ length: usedRows(rows) }, (_, y) => trimBlanks(rows.text(y))).join("\n"),
    cursor: { row: rows.y, column: Math.min(rows.x, rows.cols - 1) },
    title,
    modes: { alternateScreen, applicationCursorKeys, bracketedPaste },
  }
}

/** A styled screen whose rows have another form. */
export type StyledWith<Row> = Omit<StyledScreen, "rows"> & { readonly rows: Array<Row> }

export const styledViewOf = <Row>(
  emulator: Emulator,
  rows: Rows,
  read: (rows: Rows, y: number) => Row,
): StyledWith<Row> => {
  const { cursor, title, modes } = viewOf(emulator, rows)
  return {
    size: emulator.size,
    rows: Array.from({ length: rows.count }, (_, y) => read(rows, y)),
    wraps: wrapsIn(rows),
    cursor: { ...cursor, visible: emulator.modes.cursorVisible },
    title,
    modes,
    theme: emulator.theme,
  }
}

/** The rows that have been drawn on since the emulator last forgot that. The cursor's also comes with its blanks. */
export const newRowsOf = (emulator: Emulator, rows: Rows): Array<string> =>
  Array.from({ length: rows.count }, (_, y) => {
    if (!emulator.isNewRow(y)) return []
    const text = trimBlanks(rows.text(y))
    const toCursor = y === rows.y ? rows.text(y, rows.x) : ""
    return toCursor.length > text.length ? [text, toCursor] : [text]
  }).flat()

export const wrappedLinesOf = (rows: Rows): Array<string> => {
  const lines: Array<Array<string>> = []
  for (let y = 0; y < rows.count; y++)
    if (y > 0 && rows.isWrapped(y)) lines.at(-1)?.push(rows.text(y))
    else lines.push([rows.text(y)])
  return lines.filter((parts) => parts.length > 1).map((parts) => trimBlanks(parts.join("")))
}
