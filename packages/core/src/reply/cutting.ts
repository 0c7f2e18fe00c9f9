// Shortening text for a reader with little room.
import { head } from "../utf16.js"

/** The nearest place at or before `index` that is not inside a surrogate pair. */
const boundary = (text: string, index: number): number => head(text, index).length

/** At most `length` units from the start, with an ellipsis if there was more. */
export const clip = (text: string, length: number): string => (text.length <= length ? text : `${head(text, length)}…`)

/** About `width` units of a line, placed so that `focus` is among them, with a mark for each part left out. */
export const cut = (text: string, width: number, focus = 0): string => {
  if (text.length <= width) return text
  const from = Math.max(0, Math.min(focus - Math.floor(width / 4), text.length - width))
  const [start, end] = [boundary(text, from), boundary(text, from + width)]
  const before = start > 0 ? `[${start} chars cut]…` : ""
  const after = end < text.length ? `…[${text.length - end} chars cut]` : ""
  return before + text.slice(start, end) + after
}

/** The length of lines once joined. */
export const lengthOf = (lines: ReadonlyArray<string>): number => lines.reduce((sum, line) => sum + line.length + 1, 0)

/** Guards lines, and cuts the longest as little as `budget` allows. The last keeps its end, where a prompt would be. */
export const fit = (
  lines: ReadonlyArray<string>,
  budget: number,
  guard: (lines: ReadonlyArray<string>) => ReadonlyArray<string>,
  sizeOf = lengthOf,
): { readonly lines: ReadonlyArray<string>; readonly wasCut: boolean } => {
  const whole = guard(lines)
  if (sizeOf(whole) <= budget) return { lines: whole, wasCut: false }
  const cutTo = (width: number) =>
    guard(lines.map((line, index) => cut(line, width, index === lines.length - 1 ? line.length : 0)))
  let [fits, tooWide] = [0, budget]
  while (tooWide - fits > 1) {
    const width = Math.floor((fits + tooWide) / 2)
    if (sizeOf(cutTo(width)) <= budget) fits = width
    else tooWide = width
  }
  return { lines: cutTo(fits), wasCut: true }
}
