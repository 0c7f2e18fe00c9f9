import type { Colour, Style, StyledScreen } from "@ptyard/core"

const attributeCodes = { bold: 1, dim: 2, italic: 3, underline: 4, inverse: 7, hidden: 8, strike: 9 } as const

/** `base` is 30 for the text, and 40 for what is behind it. */
const colourCodes = (colour: Colour | undefined, base: number): ReadonlyArray<number> => {
  if (colour === undefined) return []
  if (typeof colour === "string") return [base + 8, 2, ...Buffer.from(colour.slice(1), "hex")]
  return colour < 8 ? [base + colour] : colour < 16 ? [base + 60 + colour - 8] : [base + 8, 5, colour]
}

const inStyle = (text: string, style: Style): string => {
  const codes = [
    ...Object.entries(attributeCodes).flatMap(([name, code]) => (style[name as keyof Style] ? [code] : [])),
    ...colourCodes(style.foreground, 30),
    ...colourCodes(style.background, 40),
  ]
  return codes.length === 0 ? text : `\x1b[${codes.join(";")}m${text}\x1b[0m`
}

/** Styles and nothing else: no move and no mode, so that it can be printed, or paged with `less -R`. */
export const ansiOf = ({ rows }: StyledScreen): string =>
  rows
    .map((runs) => `${runs.map(({ text, style }) => inStyle(text, style)).join("")}\n`)
    .join("")
    .replace(/(?<=^|\n)\n+$/, "")
