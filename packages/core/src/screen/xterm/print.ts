import { cellsAdded, widthOf, widths } from "../widths.js"
import { bgFlags, cellWords, content, emptyCell, type InputHandler, type Xterm } from "./internals.js"

const { widthShift } = content

/**
 * Prints as the terminal does, only faster: characters that simply fill the next cells of the row are stored here, and
 * the terminal is given each of the others. It is given them singly, since it mends a half-overwritten wide character
 * only at the ends of a run, and the screen must not depend on where a chunk ends.
 */
export const quickPrint = (terminal: Xterm): InputHandler["print"] => {
  const { _inputHandler: handler, _charsetService: charsets, coreService } = terminal
  const { buffers } = terminal._bufferService
  const parser = handler._parser
  const print = handler.print.bind(handler)

  /** Stores characters until one needs more than that, and gives its index. */
  const store = (codePoints: Uint32Array, start: number, end: number): number => {
    const buffer = buffers.active
    const { fg, bg, extended } = handler._curAttrData
    const line = buffer.lines.get(buffer.y)
    const data = line._data
    const rowEnd = line.length * cellWords
    let at = buffer.x * cellWords
    if (at < rowEnd && data[at] === 0) return start
    let index = start
    let lastWidth = 0
    for (; index < end; index++) {
      const codePoint = codePoints[index] as number
      const width = codePoint < 0x7f ? 1 : widthOf(codePoint)
      if (width === 0 || at + width * cellWords > rowEnd) break
      data[at++] = codePoint | (width << widthShift)
      data[at++] = fg
      data[at++] = bg
      if (width === 2) {
        data[at++] = 0
        data[at++] = fg
        data[at++] = bg
      }
      lastWidth = width
    }
    if (index === start) return start
    let x = buffer.x
    buffer.x = at / cellWords
    // The second half of a wide character, whose first was overwritten.
    if (at < rowEnd && data[at] === 0) {
      data[at++] = emptyCell
      data[at++] = fg
      data[at++] = bg
    }
    if (bg & bgFlags.extended) for (; x * cellWords < at; x++) line._extendedAttrs[x] = extended
    parser.precedingJoinState = lastWidth << 1
    handler._dirtyRowTracker.markDirty(buffer.y)
    return index
  }

  /** With wrapping off, a character that does not fit overwrites the last cell, or is dropped if it is wide. */
  const printUnwrapped = (codePoints: Uint32Array, index: number): void => {
    const buffer = buffers.active
    const properties = widths.charProperties(codePoints[index] as number, parser.precedingJoinState)
    const cells = cellsAdded(properties)
    const fits = buffer.x + cells <= terminal.cols
    // The terminal would move there too, but without mending the wide character that it lands in.
    if (!fits) buffer.x = terminal.cols - 1
    if (fits || cells === 1) print(codePoints, index, index + 1)
    // Marks after each dropped character would all join one cell, without limit.
    else parser.precedingJoinState = 0
  }

  return (codePoints, start, end) => {
    const isOrdinary = charsets.charset === undefined && !coreService.modes.insertMode
    for (let index = start; index < end; index++) {
      if (isOrdinary) index = store(codePoints, index, end)
      if (index === end) return
      if (coreService.decPrivateModes.wraparound) print(codePoints, index, index + 1)
      else printUnwrapped(codePoints, index)
    }
  }
}
