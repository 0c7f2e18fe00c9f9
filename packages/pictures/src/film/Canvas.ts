import { cellPixels } from "@ptyard/core"
import { border } from "../svg.js"
import { faceOf, glyphsOf, type Stamp, shades } from "./glyphs.js"
import type { Palette } from "./Palette.js"
import type { Frame, Reel } from "./Show.js"

const cell = cellPixels
const cursorWidth = 2

/** A rectangle of palette indexes, and where it goes. */
export interface Patch {
  readonly left: number
  readonly top: number
  readonly width: number
  readonly height: number
  readonly pixels: Uint8Array
}

const cursorIn = (frame: Frame | undefined, y: number): number | undefined =>
  frame?.cursor?.[0] === y ? frame.cursor[1] : undefined

/** Draws a reel's frames in turn, on a picture as large as its largest, and gives what each one changes. */
export class Canvas {
  readonly #width: number
  readonly #height: number
  readonly #rows: number
  readonly #pixels: Uint8Array
  readonly #faces: ReadonlyArray<string>
  #last: Frame | undefined

  constructor(
    private readonly reel: Reel,
    private readonly stamps: ReadonlyMap<string, Stamp>,
    private readonly palette: Palette,
  ) {
    this.#rows = reel.frames.reduce((most, { rows }) => Math.max(most, rows.length), 0)
    this.#width = reel.frames.reduce((most, { cols }) => Math.max(most, cols), 0) * cell.width + 2 * border
    this.#height = this.#rows * cell.height + 2 * border
    this.#pixels = new Uint8Array(this.#width * this.#height)
    this.#faces = reel.looks.map(faceOf)
  }

  draw(frame: Frame): Patch {
    const [last, width, pixels] = [this.#last, this.#width, this.#pixels]
    this.#last = frame
    const isNew = last?.blank !== frame.blank
    if (isNew) pixels.fill(this.palette.ramps[frame.blank]?.[0] ?? 0)
    const changed = new Set<number>()
    let [left, right] = [width, 0]
    for (let y = 0; y < this.#rows; y++) {
      if (!isNew && frame.rows[y] === last?.rows[y] && cursorIn(frame, y) === cursorIn(last, y)) continue
      const [strip, start] = [this.#strip(frame, y), (border + y * cell.height) * width]
      for (let line = 0; line < strip.length; line += width) {
        for (let x = 0; x < left; x++) if (strip[line + x] !== pixels[start + line + x]) left = x
        for (let x = width - 1; x >= right; x--) if (strip[line + x] !== pixels[start + line + x]) right = x + 1
      }
      pixels.set(strip, start)
      changed.add(y)
    }
    if (isNew) return { left: 0, top: 0, width, height: this.#height, pixels }
    if (right === 0) return { left: 0, top: 0, width: 1, height: 1, pixels: Uint8Array.of(this.palette.transparent) }
    return this.#patch(changed, left, right - left)
  }

  #patch(rows: ReadonlySet<number>, left: number, width: number): Patch {
    const first = Math.min(...rows)
    const [top, height] = [border + first * cell.height, (Math.max(...rows) - first + 1) * cell.height]
    const pixels = new Uint8Array(width * height).fill(this.palette.transparent)
    for (let line = 0; line < height; line++) {
      const from = (top + line) * this.#width + left
      if (rows.has(first + Math.floor(line / cell.height)))
        pixels.set(this.#pixels.subarray(from, from + width), line * width)
    }
    return { left, top, width, height, pixels }
  }

  /** One row of cells, with the border on each side. */
  #strip(frame: Frame, y: number): Uint8Array {
    const [width, { ramps }] = [this.#width, this.palette]
    const blank = ramps[frame.blank] as Uint8Array
    const strip = new Uint8Array(width * cell.height).fill(blank[0] as number)
    const fill = (x: number, across: number, colour: number): void => {
      for (let line = 0; line < strip.length; line += width) strip.fill(colour, line + x, line + x + across)
    }
    const pieces = this.reel.rows[frame.rows[y] ?? -1] ?? []
    // All the paper comes first, since a letter may lean over into the next cell.
    let x = border
    for (const [text, look, cells = text.length] of pieces) {
      const paper = ramps[look]?.[0] as number
      if (paper !== blank[0]) fill(x, cells * cell.width, paper)
      x += cells * cell.width
    }
    x = border
    for (const piece of pieces) {
      const ramp = ramps[piece[1]] as Uint8Array
      for (const { text, cells } of glyphsOf(piece)) {
        const stamp = this.stamps.get(this.#faces[piece[1]] + text) as Stamp
        for (let at = 0; at < stamp.length; at += 3) {
          const across = x + (stamp[at] as number)
          if (across < width)
            strip[(stamp[at + 1] as number) * width + across] = ramp[stamp[at + 2] as number] as number
        }
        x += cells * cell.width
      }
    }
    const column = cursorIn(frame, y)
    if (column !== undefined) fill(border + column * cell.width, cursorWidth, blank[shades - 1] as number)
    return strip
  }
}
