import type { Size } from "../../driver/PtyDriver.js"
import { bgFlags, cellWords, content, emptyCell, type Line, type Xterm } from "./internals.js"

interface Place {
  readonly x: number
  readonly y: number
}

const space = emptyCell | 0x20

const copyCell = (from: Line, x: number, to: Line, toX: number): void => {
  for (let word = 0; word < cellWords; word++)
    to._data[toX * cellWords + word] = from._data[x * cellWords + word] as number
  if ((from._data[x * cellWords] as number) & content.isCombined) to._combined[toX] = from._combined[x] as string
  if ((from._data[x * cellWords + 2] as number) & bgFlags.extended) to._extendedAttrs[toX] = from._extendedAttrs[x]
}

/** The terminal leaves the alternate screen's rows as wide as they were. */
const cutOff = (line: Line, cols: number): void => {
  line.resize(cols)
  const last = (cols - 1) * cellWords
  if ((line._data[last] as number) >> content.widthShift === 2) line._data[last] = emptyCell
}

/**
 * Resizes the terminal, and lays out the normal screen's lines again, with the cursor and the saved cursor at their
 * places in the text. Rows that no longer fit leave by the top, but those below the cursor's line are cut off first.
 *
 * The terminal can rewrap lines by itself, but it leaves the cursor in its column, where new text overwrites old, moves
 * accents to other letters, and needs a scrollback of up to half a million rows to do it in.
 */
export const rewrap = (terminal: Xterm, size: Size, topRowLeaves: (continues: boolean) => void): void => {
  const { normal: buffer, alt } = terminal._bufferService.buffers
  const { lines } = buffer
  const old = Array.from({ length: lines.length }, (_, y) => lines.get(y))
  const places: ReadonlyArray<Place> = [
    { x: buffer.x, y: buffer.y },
    { x: buffer.savedX, y: Math.min(buffer.savedY, old.length - 1) },
  ]
  let cursorLineEnd = buffer.y
  while (old[cursorLineEnd + 1]?.isWrapped) cursorLineEnd++

  lines.length = 0
  terminal.resize(size.cols, size.rows)
  const { cols, rows } = terminal
  // The terminal leaves these as they were in a buffer that has no rows.
  lines.maxLength = alt.lines.maxLength = rows
  buffer.scrollTop = 0
  buffer.fillViewportRows()
  for (let y = 0; y < alt.lines.length; y++) cutOff(alt.lines.get(y), cols)
  const emptyLine = buffer.getBlankLine()
  const moved: Array<Place> = []
  /** Where the next cell goes. Rows that have left by the top are counted. */
  let [x, y] = [0, 0]
  let line = lines.get(0)
  line.isWrapped = old[0]?.isWrapped === true

  const nextRow = (isWrapped: boolean, mayScroll: boolean): boolean => {
    if (y + 1 >= rows) {
      if (!mayScroll) return false
      topRowLeaves(rows === 1 ? isWrapped : lines.get(1).isWrapped)
      lines.recycle().copyFrom(emptyLine)
    }
    x = 0
    line = lines.get(Math.min(++y, rows - 1))
    line.isWrapped = isWrapped
    return true
  }

  /** False once the screen is full. */
  const layOut = (row: Line, oldY: number): boolean => {
    const mayScroll = oldY <= cursorLineEnd
    if (oldY > 0 && (!row.isWrapped || row.length === cols) && !nextRow(row.isWrapped, mayScroll)) return false
    const length = Math.min(row.getTrimmedLength(), row.length)
    const here = places.flatMap((place, index) => (place.y === oldY ? [{ index, oldX: place.x }] : []))
    for (let oldX = 0; oldX < length; oldX++) {
      const cell = row._data[oldX * cellWords] as number
      if (x + (cell >> content.widthShift || 1) > cols && !nextRow(true, mayScroll)) return false
      for (const place of here) if (place.oldX === oldX) moved[place.index] = { x, y }
      copyCell(row, oldX, line, x)
      // A gap inside a line must not be taken for its end, should it now come last in a row.
      if (cell === emptyCell) line._data[x * cellWords] = space
      x++
    }
    for (const place of here) moved[place.index] ??= { x: Math.min(x + place.oldX - length, cols), y }
    // What was erased in a colour keeps it.
    if (!old[oldY + 1]?.isWrapped)
      for (let past = 0; length + past < row.length && x + past < cols; past++)
        copyCell(row, length + past, line, x + past)
    return true
  }

  old.every(layOut)
  const onScreen = (place: Place = { x: 0, y }): Place => {
    const row = place.y - Math.max(0, y - (rows - 1))
    return row < 0 ? { x: 0, y: 0 } : { x: place.x, y: row }
  }
  Object.assign(buffer, onScreen(moved[0]))
  ;({ x: buffer.savedX, y: buffer.savedY } = onScreen(moved[1]))
  terminal._inputHandler._dirtyRowTracker.markDirty(rows - 1)
}
