import { toolLimits } from "../limits.js"

/** Keeps outside text from opening or closing one of our tags, however it is spaced or cased. */
export const defuse = (text: string): string => text.replace(/<(?=[\s/\p{Cf}]*(?:pty_|system[_-]reminder))/giu, "&lt;")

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

/** Defuses lines and, if they pass `budget`, cuts the longest. The last keeps its end, where a prompt would be. */
export const fit = (lines: ReadonlyArray<string>, budget: number): ReadonlyArray<string> => {
  let fitted = lines.map(defuse)
  for (let width: number = toolLimits.line; lengthOf(fitted) > budget && width > 0; width = Math.floor(width * 0.8))
    fitted = lines.map((line, index) => defuse(cut(line, width, index === lines.length - 1 ? line.length : 0)))
  return fitted
}

/** A block of `Name: value` lines. */
export const fields = (tag: string, values: Readonly<Record<string, string | number | boolean>>): string =>
  [`<${tag}>`, ...Object.entries(values).map(([name, value]) => `${name}: ${value}`), `</${tag}>`].join("\n")
