import { cellPixels, cellsOf, type StyledRun, type StyledScreen } from "@ptyard/core"
import { Paths } from "./Paths.js"
import { paintOf, thinned } from "./paint.js"
import { rectangle, shapes } from "./shapes.js"

const { width, height } = cellPixels

/** Pixels around the cells. */
export const border = 10

/** At this size, a letter of DejaVu Sans Mono is one cell wide. */
const font = `font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="16.61"`
const baseline = 15

/** XML has no way to hold controls, halves of surrogate pairs, U+FFFE or U+FFFF. */
const asXml = (text: string): string =>
  text
    .replace(/[&<>]/g, (markup) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[markup] ?? "")
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")

/** A character with its combining marks, and the left edge of its cell. */
interface Glyph {
  text: string
  readonly x: number
}

const glyphsOf = ({ text, column }: StyledRun): Array<Glyph> => {
  const glyphs: Array<Glyph> = []
  let x = column * width
  for (const [character, cells] of cellsOf(text)) {
    const last = glyphs.at(-1)
    if (cells === 0 && last !== undefined) last.text += character
    else glyphs.push({ text: character, x })
    x += cells * width
  }
  return glyphs
}

/**
 * Groups the glyphs that can share a text element. It gives a place to each UTF-16 unit or to each code point, as the
 * viewer sees fit, so a glyph of several units stands alone.
 */
const stretchesOf = (glyphs: ReadonlyArray<Glyph>): Array<Array<Glyph>> => {
  const stretches: Array<Array<Glyph>> = []
  let open: Array<Glyph> | undefined
  for (const glyph of glyphs) {
    const isAlone = glyph.text.length > 1
    if (open === undefined || isAlone || shapes.has(open[0]?.text ?? "") !== shapes.has(glyph.text)) {
      open = []
      stretches.push(open)
    }
    open.push(glyph)
    if (isAlone) open = undefined
  }
  return stretches
}

/** Each glyph is put in its cell, so that the columns line up in any font. One that is drawn as a shape is unseen. */
const textElement = (stretch: ReadonlyArray<Glyph>, top: number, look: string): Array<string> => {
  const isShown = ({ text }: Glyph): boolean => text !== " "
  const glyphs = stretch.slice(Math.max(0, stretch.findIndex(isShown)), stretch.findLastIndex(isShown) + 1)
  const [first] = glyphs
  if (first === undefined) return []
  const place = shapes.has(first.text)
    ? `x="${first.x}" y="${top + baseline}" fill="none"`
    : `x="${glyphs.map(({ x }) => x).join(" ")}" y="${top + baseline}" ${look}`
  return [`<text ${place}>${asXml(glyphs.map(({ text }) => text).join(""))}</text>`]
}

export const svgOf = ({ size, rows, cursor, title, theme }: Omit<StyledScreen, "modes" | "wraps">): string => {
  const [papers, inks, gaps] = [new Paths(), new Paths(), new Paths()]
  const texts: Array<string> = []
  for (const [row, runs] of rows.entries())
    for (const run of runs) {
      const { style } = run
      const paint = paintOf(style, theme)
      const [left, top, across] = [run.column * width, row * height, run.width * width]
      if (paint.paper !== theme.background) papers.add(left, top, rectangle(0, 0, across, height), paint.paper)
      if (style.hidden) continue
      if (style.underline) inks.add(left, top, rectangle(0, baseline + 2, across, 1), paint.ink)
      if (style.strike) inks.add(left, top, rectangle(0, height / 2, across, 1), paint.ink)
      const glyphs = glyphsOf(run)
      for (const { text, x } of glyphs)
        for (const shape of shapes.get(text) ?? [])
          (shape.share === 0 ? gaps : inks).add(x, top, shape, thinned(paint, shape.share))
      const look = `fill="${paint.ink}"${style.bold ? ' font-weight="bold"' : ""}${style.italic ? ' font-style="italic"' : ""}`
      texts.push(...stretchesOf(glyphs).flatMap((stretch) => textElement(stretch, top, look)))
    }

  const [across, down] = [size.cols * width + 2 * border, size.rows * height + 2 * border]
  // An outline, so that it hides nothing.
  const cursorBox = `<rect x="${cursor.column * width + 0.5}" y="${cursor.row * height + 0.5}" width="${width - 1}" height="${height - 1}" fill="none" stroke="${theme.cursor}"/>`
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${across}" height="${down}" viewBox="0 0 ${across} ${down}" xml:space="preserve">`,
    ...(title === "" ? [] : [`<title>${asXml(title)}</title>`]),
    `<rect width="${across}" height="${down}" fill="${theme.background}"/>`,
    `<g transform="translate(${border} ${border})" ${font}>`,
    ...[papers, inks, gaps].flatMap((paths) => paths.elements),
    ...texts,
    ...(cursor.visible ? [cursorBox] : []),
    "</g>",
    "</svg>\n",
  ].join("\n")
}
