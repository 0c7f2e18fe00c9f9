import { toolLimits } from "../limits.js"

/** Characters that take no room, which a reader passes over. */
const unseen = String.raw`\p{Cc}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}`
const ourTags = ["pty_", "system_reminder", "system-reminder"].map((name) => [...name].join(`[${unseen}]*`))
const tagStart = new RegExp(String.raw`<(?=[\s/${unseen}]*(?:${ourTags.join("|")}))`, "giu")

/** Keeps outside text from opening or closing one of our tags, however it is spaced, cased or broken up. */
export const defuse = (text: string): string => text.replace(tagStart, "&lt;")

/** For lines that are shown with nothing between them, where a tag could start on one and go on in the next. */
export const defuseLines = (lines: ReadonlyArray<string>): ReadonlyArray<string> =>
  lines.length === 0 ? lines : defuse(lines.join("\n")).split("\n")

/** The nearest place at or before `index` that is not inside a surrogate pair. */
const boundary = (text: string, index: number): number =>
  (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index

/** At most `length` units from the start, with an ellipsis if there was more. */
export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, boundary(text, length))}…`

/** Outside text as the value of a `Name: value` line. */
export const label = (text: string, length: number = toolLimits.label): string =>
  defuse(clip(text, length).replace(/[\p{Cc}\u2028\u2029]+/gu, " "))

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

/** A line in pieces of at most `width` units. */
export const split = (text: string, width: number): Array<string> => {
  const pieces: Array<string> = []
  let start = 0
  while (text.length - start > width) {
    const end = boundary(text, start + width)
    pieces.push(text.slice(start, end))
    start = end
  }
  return [...pieces, text.slice(start)]
}

/** Follows lines of which some were cut. */
export const cutNote = '[pty_read with view="raw" shows cut lines in full]'

/** Defuses lines, and cuts the longest as little as `budget` allows. The last keeps its end, where a prompt would be. */
export const fit = (
  lines: ReadonlyArray<string>,
  budget: number,
  guard: typeof defuseLines = defuseLines,
): { readonly lines: ReadonlyArray<string>; readonly wasCut: boolean } => {
  const whole = guard(lines)
  if (lengthOf(whole) <= budget) return { lines: whole, wasCut: false }
  const cutTo = (width: number) =>
    guard(lines.map((line, index) => cut(line, width, index === lines.length - 1 ? line.length : 0)))
  let [fits, tooWide] = [0, budget]
  while (tooWide - fits > 1) {
    const width = Math.floor((fits + tooWide) / 2)
    if (lengthOf(cutTo(width)) <= budget) fits = width
    else tooWide = width
  }
  return { lines: cutTo(fits), wasCut: true }
}

/** A block of `Name: value` lines. */
export const fields = (tag: string, values: Readonly<Record<string, string | number | boolean>>): string =>
  [`<${tag}>`, ...Object.entries(values).map(([name, value]) => `${name}: ${value}`), `</${tag}>`].join("\n")
