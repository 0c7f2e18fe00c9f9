import { cellWords, type Line, type Xterm } from "./internals.js"

/** The last blank row that any terminal needed. */
let blank: Line | undefined

/** A row to copy, as wide as the terminal, and erased to the pen's background or else the default one. */
export const blankRow = (terminal: Xterm, background: "pen" | "default"): Line => {
  const attributes = background === "pen" ? terminal._inputHandler._eraseAttrData() : undefined
  if (blank?.length !== terminal.cols || blank._data[cellWords - 1] !== (attributes?.bg ?? 0))
    blank = terminal._bufferService.buffers.active.getBlankLine(attributes)
  return blank
}

/** Inserts or deletes rows at the cursor. Those that are pushed out come in again, blank, at the other end. */
const shiftRows = (terminal: Xterm, direction: "down" | "up", wanted: number): boolean => {
  const handler = terminal._inputHandler
  handler._restrictCursor()
  const buffer = terminal._bufferService.buffers.active
  const { lines, y, scrollTop, scrollBottom } = buffer
  if (y < scrollTop || y > scrollBottom) return true
  const rows: Array<Line> = []
  for (let at = y; at <= scrollBottom; at++) rows.push(lines.get(at))
  const count = Math.min(wanted || 1, rows.length)
  const first = direction === "up" ? count : rows.length - count
  for (const row of direction === "up" ? rows.slice(0, first) : rows.slice(first))
    row.copyFrom(blankRow(terminal, "pen"))
  for (let index = 0; index < rows.length; index++) lines.set(y + index, rows[(first + index) % rows.length] as Line)
  handler._dirtyRowTracker.markDirty(scrollBottom)
  buffer.x = 0
  return true
}

/**
 * Has the terminal clear and scroll by copying a blank row over those that it has. By itself it makes new rows and fills
 * them cell by cell, which is a third of the work of an editor's redraws.
 */
export const copyBlankRows = (terminal: Xterm): void => {
  const handler = terminal._inputHandler
  const reset = handler._resetBufferLine
  handler._resetBufferLine = (y, sparesProtected) => {
    if (sparesProtected) reset.call(handler, y, true)
    else terminal._bufferService.buffers.active.lines.get(y).copyFrom(blankRow(terminal, "pen"))
  }
  handler.insertLines = ({ params }) => shiftRows(terminal, "down", params[0] ?? 0)
  handler.deleteLines = ({ params }) => shiftRows(terminal, "up", params[0] ?? 0)
}
