// Echoes on the alternate screen, which has rows and no lines: a shell inside tmux, or an editor's command line.

import { paneBorder } from "./screenText.js"

/** A paste into an editor is not searched for line by line. */
const maxLines = 32

const squeeze = (text: string): string => text.replace(/\s+/g, "")

/** The first of the rows that show a typed line and end at row `last`, if they do. A long line wraps over several. */
const echoStart = (rows: ReadonlyArray<string>, last: number, typed: string): number | undefined => {
  let rest = squeeze(typed)
  for (let index = last; index >= 0; index--) {
    const row = squeeze(rows[index] ?? "")
    if (row === "") return undefined
    if (row.endsWith(rest)) return index < last || isWhole(rows[index] ?? "", typed) ? index : undefined
    if (!rest.endsWith(row)) return undefined
    rest = rest.slice(0, -row.length)
  }
  return undefined
}

/** An echo does not start inside a word: "ready" is no echo of "y". */
const isWhole = (row: string, typed: string): boolean => {
  const [shown, line] = [row, typed].map((text) => text.replace(/\s+/g, " ").trim()) as [string, string]
  return !/^[\p{L}\p{N}]/u.test(shown.at(-line.length - 1) ?? "")
}

/** Whether the text before the cursor ends with the start of a typed line, whose echo is then still arriving. */
const isArriving = (beforeCursor: string, typed: string): boolean =>
  [...beforeCursor].some(
    (_, start) =>
      (start === 0 || beforeCursor[start - 1] === " ") &&
      beforeCursor.slice(start).trim() !== "" &&
      typed.startsWith(beforeCursor.slice(start)),
  )

/** The rows that are not the echo of a line that was just entered. tmux's panes count as rows of their own. */
export const withoutEchoes = (
  rows: ReadonlyArray<string>,
  typedLines: ReadonlyArray<string>,
  beforeCursor: string,
): Array<string> => {
  const shown = [...rows]
  for (const typed of typedLines.slice(-maxLines).filter((line) => line.trim() !== "")) {
    let hasEchoed = false
    for (const [last, row] of rows.entries()) {
      const first = echoStart(rows, last, typed)
      // After its echo, the same text with no prompt before it is the program's, as from `cat`.
      if (first !== undefined && !(hasEchoed && squeeze(row) === squeeze(typed))) shown.fill("", first, last + 1)
      const panes = row.split(paneBorder)
      const others = panes.filter((pane) => echoStart([pane], 0, typed) === undefined)
      if (first === undefined && others.length < panes.length) shown[last] = others.join(paneBorder)
      hasEchoed ||= first !== undefined || others.length < panes.length
    }
    if (hasEchoed || !isArriving(beforeCursor, typed)) continue
    for (const [index, row] of rows.entries()) if (row.startsWith(beforeCursor.trimEnd())) shown[index] = ""
  }
  return shown.filter((row, index) => row !== "" || rows[index] === "")
}
