// A snapshot or a resize lays every line out anew, so a row's number means nothing afterwards. A line's text does.
import type { IBufferCellPosition, Terminal } from "@xterm/xterm"
import { syncScrolling } from "./emulator.js"
import { Lines, withoutBlanks } from "./Lines.js"

/** Finds a cell again in the new lines. */
type Anchor = (lines: Lines) => IBufferCellPosition

/** A line is known by its text and that of the one before. Of several such, it is the nearest to where it would be. */
const anchorAt = (before: Lines, cell: IBufferCellPosition): Anchor => {
  const keyOf = (lines: Lines, line: number): string => withoutBlanks(lines.text(line - 1) + lines.text(line))
  const line = before.at(cell.y)
  const [key, offset, aboveCursor] = [keyOf(before, line), before.offsetOf(cell), before.atCursor - line]
  return (after) => {
    const expected = Math.max(0, Math.min(after.atCursor - aboveCursor, after.count - 1))
    const isIt = (other: number): boolean => other >= 0 && other < after.count && keyOf(after, other) === key
    for (let distance = 0; distance < after.count; distance++) {
      const found = [expected - distance, expected + distance].find(isIt)
      if (found !== undefined) return after.cell(found, offset)
    }
    return after.cell(expected)
  }
}

/** Notes how far back the person has scrolled and what is selected, which is also Find's match. Gives the way back. */
export const notePlace = (terminal: Terminal): (() => void) => {
  const { type, viewportY, baseY } = terminal.buffer.active
  const selection = terminal.getSelectionPosition()
  if (type === "alternate" || (viewportY === baseY && selection === undefined)) return () => syncScrolling(terminal)
  const before = new Lines(terminal)
  const top = viewportY < baseY ? anchorAt(before, { x: 0, y: viewportY }) : undefined
  const ends = selection === undefined ? [] : [selection.start, selection.end].map((cell) => anchorAt(before, cell))
  return () => {
    syncScrolling(terminal)
    if (terminal.buffer.active.type === "alternate") return
    const after = new Lines(terminal)
    if (top !== undefined) terminal.scrollToLine(top(after).y)
    const [start, end] = ends.map((anchor) => anchor(after))
    if (start && end) terminal.select(start.x, start.y, (end.y - start.y) * terminal.cols + end.x - start.x)
  }
}
