import { widthOf } from "../widths.js"
import { bgFlags, cellWords, colour, content, type Line } from "./internals.js"
import type { Links } from "./Links.js"
import type { Pen } from "./Pen.js"
import { isGap } from "./tabs.js"

/** Neighbouring cells that are alike in all but their text. */
export interface Span {
  readonly column: number
  width: number
  text: string
  readonly pen: Pen
  /** Nothing is printed in them, and they have at most a background: they are as an erasure leaves cells. */
  readonly isErased: boolean
  /** It starts with a mark that has a cell of its own. Printed straight after other text, the mark would join that. */
  readonly standsAlone: boolean
}

/** The cells of a row from `start` up to `end`. Half of a wide character is a blank. */
export const spansOf = (line: Line, links: Links, end: number = line.length, start = 0): Array<Span> => {
  const data = line._data
  const spans: Array<Span> = []
  let last: Span | undefined
  for (let column = start; column < Math.min(end, line.length); ) {
    const cell = data[column * cellWords] as number
    const fg = data[column * cellWords + 1] as number
    const bg = data[column * cellWords + 2] as number
    const extended = bg & bgFlags.extended ? line._extendedAttrs[column] : undefined
    const cells = cell >> content.widthShift
    const isBlank = isGap(cell & content.hasText) || column + cells > line.length
    const width = isBlank ? 1 : cells
    const isCombined = (cell & content.isCombined) !== 0
    const text = isBlank
      ? " "
      : isCombined
        ? (line._combined[column] as string)
        : String.fromCodePoint(cell & content.codePoint)
    const isErased = isBlank && fg === 0 && (bg & ~(colour.kind | colour.value)) === 0
    const standsAlone = widthOf(text.codePointAt(0) ?? 0) === 0
    const isAlike = last?.pen.fg === fg && last.pen.bg === bg && last.pen.extended === extended
    if (last !== undefined && isAlike && last.isErased === isErased && !standsAlone) {
      last.text += text
      last.width += width
    } else {
      const pen = { fg, bg, extended, link: links.addressOf(extended?.urlId) }
      last = { column, width, text, pen, isErased, standsAlone }
      spans.push(last)
    }
    column += width
  }
  return spans
}
