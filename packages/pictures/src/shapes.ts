// A font's box drawing leaves gaps unless the rows are just as high as it expects. So these characters are drawn as
// shapes that reach the edges of their cells.
import { cellPixels } from "@ptyard/core"

const { width, height } = cellPixels
const [midX, midY] = [width / 2, height / 2]

/** A part of a character, as SVG path data from its cell's top left corner. */
export interface Shape {
  /** Its first command is `m`, and all are relative. */
  readonly path: string
  /** How much of the paper the ink covers: 0 for the gap in a double line, and a fraction for a shade. */
  readonly share: number
  /** It is a light line along the path, not the area inside it. */
  readonly isStroke?: boolean
}

export const lightLine = 2

export const rectangle = (x: number, y: number, across: number, down: number, share = 1): Shape => ({
  path: `m${x} ${y}h${across}v${down}h${-across}z`,
  share,
})

/** Each character, then its arms up, right, down and left: 0 for none, 1 light, 2 heavy and 3 double. */
const junctions = `
  ─0101 ━0202 │1010 ┃2020 ┌0110 ┍0210 ┎0120 ┏0220 ┐0011 ┑0012 ┒0021 ┓0022 └1100 ┕1200 ┖2100 ┗2200 ┘1001 ┙1002 ┚2001
  ┛2002 ├1110 ┝1210 ┞2110 ┟1120 ┠2120 ┡2210 ┢1220 ┣2220 ┤1011 ┥1012 ┦2011 ┧1021 ┨2021 ┩2012 ┪1022 ┫2022 ┬0111 ┭0112
  ┮0211 ┯0212 ┰0121 ┱0122 ┲0221 ┳0222 ┴1101 ┵1102 ┶1201 ┷1202 ┸2101 ┹2102 ┺2201 ┻2202 ┼1111 ┽1112 ┾1211 ┿1212 ╀2111
  ╁1121 ╂2121 ╃2112 ╄2211 ╅1122 ╆1221 ╇2212 ╈1222 ╉2122 ╊2221 ╋2222 ═0303 ║3030 ╒0310 ╓0130 ╔0330 ╕0013 ╖0031 ╗0033
  ╘1300 ╙3100 ╚3300 ╛1003 ╜3001 ╝3003 ╞1310 ╟3130 ╠3330 ╡1013 ╢3031 ╣3033 ╤0313 ╥0131 ╦0333 ╧1303 ╨3101 ╩3303 ╪1313
  ╫3131 ╬3333 ╴0001 ╵1000 ╶0100 ╷0010 ╸0002 ╹2000 ╺0200 ╻0020 ╼0201 ╽1020 ╾0102 ╿2010`

const double = 3

/** A bar from the cell's edge on one side, to `past` pixels beyond its middle. */
const arm = (side: number, thickness: number, past: number, share: number): Shape =>
  side % 2 === 0
    ? rectangle(midX - thickness / 2, side === 0 ? 0 : midY - past, thickness, midY + past, share)
    : rectangle(side === 3 ? 0 : midX - past, midY - thickness / 2, midX + past, thickness, share)

/** A double line is a thick one with a gap painted along it, which gives its corners and crossings too. */
const junction = (arms: ReadonlyArray<number>): Array<Shape> =>
  arms.flatMap((weight, side) => {
    if (weight === 0) return []
    const turned = (quarters: number): number => arms[(side + quarters) % 4] ?? 0
    const past = (Math.max(turned(1), turned(3)) * lightLine) / 2
    const bar = arm(side, weight * lightLine, past, 1)
    if (weight !== double) return [bar]
    return [bar, arm(side, lightLine, turned(2) === double ? 0 : past - lightLine, 0)]
  })

const stroke = (path: string): Array<Shape> => [{ path, share: 1, isStroke: true }]

/** A corner that comes from the top or the bottom (`y` is -1 or 1), and turns left or right (`x`). */
const roundCorner = (x: number, y: number): Array<Shape> =>
  stroke(`m${midX} ${midY + y * midY}v${-y * (midY - midX)}q0 ${-y * midX} ${x * midX} ${-y * midX}`)

const [rising, falling] = [stroke(`m0 ${height}l${width} ${-height}`), stroke(`m0 0l${width} ${height}`)]

/** The arrow that ends a segment of a Powerline prompt. */
const arrow = (x: number, across: number): Array<Shape> => [
  { path: `m${x} 0l${across} ${midY}l${-across} ${midY}z`, share: 1 },
]

/** Each character, then which quarters it fills: 0 and 1 above, 2 and 3 below. */
const quadrants = "▀01 ▐13 ▖2 ▗3 ▘0 ▙023 ▚03 ▛012 ▜013 ▝1 ▞12 ▟123"

const quarter = (index: number): Shape => rectangle((index % 2) * midX, (index >> 1) * midY, midX, midY)

/** The column and the row of the dot that each bit of a braille pattern raises. */
const brailleDots = ["00", "01", "02", "10", "11", "12", "03", "13"]

const braille = (bits: number): Array<Shape> =>
  brailleDots
    .filter((_, bit) => bits & (1 << bit))
    .map(([column, row]) => rectangle(1 + Number(column) * midX, 1 + (Number(row) * height) / 4, 3, 3))

type Entry = readonly [character: string, shapes: ReadonlyArray<Shape>]

const fromTable = (table: string, draw: (digits: Array<number>) => Array<Shape>): Array<Entry> =>
  (table.match(/\S+/g) ?? []).map(([character = "", ...digits]) => [character, draw(digits.map(Number))])

const series = (characters: string, draw: (step: number) => Shape): Array<Entry> =>
  Array.from(characters, (character, index) => [character, [draw(index + 1)]])

/** The characters that are drawn as shapes. */
export const shapes: ReadonlyMap<string, ReadonlyArray<Shape>> = new Map<string, ReadonlyArray<Shape>>([
  ...fromTable(junctions, junction),
  ...fromTable(quadrants, (filled) => filled.map(quarter)),
  ...series("▁▂▃▄▅▆▇█", (eighths) => rectangle(0, height * (1 - eighths / 8), width, (height * eighths) / 8)),
  ...series("▏▎▍▌▋▊▉", (eighths) => rectangle(0, 0, (width * eighths) / 8, height)),
  ...series("░▒▓", (quarters) => rectangle(0, 0, width, height, quarters / 4)),
  ...Array.from({ length: 256 }, (_, bits): Entry => [String.fromCodePoint(0x2800 + bits), braille(bits)]),
  ["▔", [rectangle(0, 0, width, height / 8)]],
  ["▕", [rectangle((width * 7) / 8, 0, width / 8, height)]],
  ["╭", roundCorner(1, 1)],
  ["╮", roundCorner(-1, 1)],
  ["╯", roundCorner(-1, -1)],
  ["╰", roundCorner(1, -1)],
  ["╱", rising],
  ["╲", falling],
  ["╳", [...rising, ...falling]],
  ["\ue0b0", arrow(0, width)],
  ["\ue0b2", arrow(width, -width)],
])
