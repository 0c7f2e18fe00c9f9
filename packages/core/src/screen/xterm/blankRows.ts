import { cellWords, type Line, type Terminal } from "./internals.js"

/** The last blank row that any terminal needed. */
let blank: Line | undefined

/** A row to copy, as wide as the terminal, and erased to the pen's background or else the default one. */
export const blankRow = (terminal: Terminal, background: "pen" | "default"): Line => {
  const attributes = background === "pen" ? terminal._inputHandler._eraseAttrData() : undefined
  if (blank?.length !== terminal.cols || blank._data[cellWords - 1] !== (attributes?.bg ?? 0))
    blank = terminal._bufferService.buffers.active.getBlankLine(attributes)
  return blank
}

/** Has the terminal clear its screen by copying rows. Cell by cell, that takes a sixth of an editor's redraws. */
export const copyBlankRows = (terminal: Terminal): void => {
  const handler = terminal._inputHandler
  const reset = handler._resetBufferLine
  handler._resetBufferLine = (y, sparesProtected) => {
    if (sparesProtected) reset.call(handler, y, true)
    else terminal._bufferService.buffers.active.lines.get(y).copyFrom(blankRow(terminal, "pen"))
  }
}
