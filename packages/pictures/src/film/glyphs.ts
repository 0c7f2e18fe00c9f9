// The rasteriser takes a tenth of a second for a screen. So each distinct character is drawn once, and then stamped.
import { cellPixels, type StyledRun, type StyledScreen } from "@ptyard/core"
import { rasterise } from "../png.js"
import { border, svgOf } from "../svg.js"
import type { Look, Piece, Reel } from "./Show.js"

const { width, height } = cellPixels

/** How many shades there are from the paper to the ink, both included. */
export const shades = 8

/** For each pixel that has ink: how far right and down it is from the cell's corner, and its shade. */
export type Stamp = Int8Array

export interface Glyph {
  readonly text: string
  readonly cells: number
}

export const glyphsOf = ([text, , cells]: Piece): Array<Glyph> =>
  cells === undefined ? Array.from(text, (character) => ({ text: character, cells: 1 })) : [{ text, cells }]

/** Looks of one face differ only in their colours, and so share their stamps. */
export const faceOf = ({ bold, italic, underline, strike }: Look): string =>
  [bold, italic, underline, strike].map(Number).join("")

/** A slot has a free cell on each side of a wide character, for what leans out of its own, and a free row below. */
const slot = { cols: 4, rows: 2 }
const slotsAcross = 32
const slotsPerSheet = 1_024

const cornerOf = (index: number) => ({
  row: Math.floor(index / slotsAcross) * slot.rows,
  column: (index % slotsAcross) * slot.cols + 1,
})

const sheetOf = (glyphs: ReadonlyArray<Glyph & { readonly look: Look }>): string => {
  const size = { cols: slotsAcross * slot.cols, rows: cornerOf(glyphs.length - 1).row + slot.rows }
  const rows = Array.from({ length: size.rows }, (): Array<StyledRun> => [])
  for (const [index, { text, cells, look }] of glyphs.entries()) {
    const { row, column } = cornerOf(index)
    rows[row]?.push({ text, column, width: cells, style: { ...look, dim: false, inverse: false, hidden: false } })
  }
  const theme: StyledScreen["theme"] = { foreground: "#ffffff", background: "#000000", cursor: "#000000", palette: [] }
  return svgOf({ size, rows, theme, title: "", cursor: { row: 0, column: 0, visible: false } })
}

const cutOut = (pixels: Uint8Array, across: number, index: number): Stamp => {
  const { row, column } = cornerOf(index)
  const corner = (border + row * height) * across + border + column * width
  const stamp: Array<number> = []
  for (let y = 0; y < height; y++)
    for (let x = -width; x < (slot.cols - 1) * width; x++) {
      const shade = Math.round(((pixels[4 * (corner + y * across + x)] ?? 0) * (shades - 1)) / 255)
      if (shade > 0) stamp.push(x, y, shade)
    }
  return Int8Array.from(stamp)
}

/** A stamp for each character of a reel, by its face and then its text. `between` is awaited after each sheet. */
export const stampsFor = async ({ rows, looks }: Reel, between: () => Promise<void>): Promise<Map<string, Stamp>> => {
  const wanted = new Map<string, Glyph & { readonly look: Look }>()
  for (const piece of rows.flat()) {
    const look = looks[piece[1]] as Look
    const face = faceOf(look)
    for (const glyph of glyphsOf(piece))
      if (!wanted.has(face + glyph.text)) wanted.set(face + glyph.text, { ...glyph, look })
  }
  const stamps = new Map<string, Stamp>()
  for (const all = [...wanted]; all.length > 0; await between()) {
    const sheet = all.splice(0, slotsPerSheet)
    await rasterise(sheetOf(sheet.map(([, glyph]) => glyph)), ({ pixels, width }) => {
      for (const [index, [key]] of sheet.entries()) stamps.set(key, cutOut(pixels, width, index))
    })
  }
  return stamps
}
