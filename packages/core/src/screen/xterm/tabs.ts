// A tab leaves its mark in the cells that it crosses, as control characters, which no program can print. The marks
// then move, and are overwritten or erased, as any text is.
import { cellWords, content, emptyCell, type Line, type Xterm } from "./internals.js"

const first = 1
const middle = 2
const last = 3
const only = 4

/** Whether a cell's code point shows as a blank: it is empty, or a tab crossed it. */
export const isGap = (codePoint: number): boolean => codePoint <= only

const textAt = (line: Line, x: number): number => (line._data[x * cellWords] as number) & content.hasText

/** The cells of the tab that starts at a column and ends before `end`: 0 if there is none, or some were overwritten. */
export const tabLength = (line: Line, x: number, end: number): number => {
  if (textAt(line, x) !== first) return textAt(line, x) === only ? 1 : 0
  let to = x + 1
  while (to < end && textAt(line, to) === middle) to++
  return to < end && textAt(line, to) === last ? to + 1 - x : 0
}

/** Has each tab on the normal screen mark the cells that it crosses, unless it only moves the cursor over text. */
export const markTabs = ({ _inputHandler: handler, _bufferService: { buffers } }: Xterm): void => {
  const move = handler.tab.bind(handler)
  handler.tab = () => {
    const { normal } = buffers
    const from = normal.x
    move()
    const line = normal.lines.get(normal.y)
    const to = normal.x
    for (let x = from; x < to; x++) if (!isGap(textAt(line, x)) || line._data[x * cellWords] === 0) return true
    for (let x = from; x < to; x++)
      line._data[x * cellWords] =
        emptyCell | (to - from === 1 ? only : x === from ? first : x === to - 1 ? last : middle)
    return true
  }
}
