import type { HexColour } from "@ptyard/core"
import { thinned } from "../paint.js"
import type { Gifenc, Rgb } from "./gifenc.js"
import { shades } from "./glyphs.js"
import type { Look } from "./Show.js"

/** A GIF has 256 colours, and one of them stands for "as in the frame before". */
const maxColours = 255

/** Where there are too many, so many of the first stay exact: the background and the plain text are among them. */
const exactColours = 64

const rgbOf = (colour: HexColour): Rgb => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16))

const rampOf = (look: Look): Array<HexColour> =>
  Array.from({ length: shades }, (_, shade) => thinned(look, shade / (shades - 1)))

/** The one table of colours that all of a GIF's frames share. */
export class Palette {
  readonly colours: ReadonlyArray<Rgb>
  readonly transparent: number
  /** For each look, the index of each shade from its paper to its ink. */
  readonly ramps: ReadonlyArray<Uint8Array>

  constructor(looks: ReadonlyArray<Look>, blank: Look, { quantize, nearestColorIndex }: Gifenc) {
    const ramps = looks.map(rampOf)
    const all = [...new Set([...rampOf(blank), ...ramps.flat()])]
    const exact = all.length <= maxColours ? all : all.slice(0, exactColours)
    const rest = Uint8Array.from(all.slice(exact.length).flatMap((colour) => [...rgbOf(colour), 255]))
    const near = rest.length === 0 ? [] : quantize(rest, maxColours - exactColours, { format: "rgb444" })
    const colours = [...exact.map(rgbOf), ...near]
    const indexes = new Map(all.map((colour) => [colour, nearestColorIndex(colours, rgbOf(colour))]))
    this.ramps = ramps.map((ramp) => Uint8Array.from(ramp, (colour) => indexes.get(colour) ?? 0))
    this.transparent = colours.length
    // The encoder always writes codes of 8 bits, for which strict readers want a full table.
    this.colours = [...colours, ...Array<Rgb>(maxColours + 1 - colours.length).fill([0, 0, 0])]
  }
}
