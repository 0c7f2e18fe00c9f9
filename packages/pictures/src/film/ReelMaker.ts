import { cellsOf, type StyledRun, type StyledScreen, type Theme } from "@ptyard/core"
import { paintOf } from "../paint.js"
import { checkFilmBytes } from "./limits.js"
import type { Frame, Look, Piece, Reel } from "./Show.js"
import { filmTheme, recolouring, type ThemeColours } from "./theme.js"

/** Gives each distinct value one number. */
class Table<A> {
  readonly values: Array<A> = []
  /** How long the values are as JSON. */
  length = 0
  readonly #numbers = new Map<string, number>()

  numberOf(value: A): number {
    const key = JSON.stringify(value)
    let number = this.#numbers.get(key)
    if (number === undefined) {
      number = this.values.push(value) - 1
      this.#numbers.set(key, number)
      this.length += key.length
    }
    return number
  }
}

/** Hidden text may be a password, so it is not carried into a film. */
const piecesOf = ({ text, width, style }: StyledRun, look: number): Array<Piece> => {
  if (style.hidden) return [[" ".repeat(width), look]]
  if (/^[ -~]*$/.test(text)) return [[text, look]]
  const glyphs: Array<[text: string, cells: number]> = []
  for (const [character, cells] of cellsOf(text)) {
    const last = glyphs.at(-1)
    if (cells === 0 && last !== undefined) last[0] += character
    else glyphs.push([character, cells])
  }
  const pieces: Array<[string, number, number?]> = []
  for (const [glyph, cells] of glyphs) {
    const last = pieces.at(-1)
    if (cells !== 1 || glyph.length > 1) pieces.push([glyph, look, cells])
    else if (last?.length === 2) last[0] += glyph
    else pieces.push([glyph, look])
  }
  return pieces
}

const plain = { bold: false, italic: false, underline: false, strike: false }

/** Turns screens into the frames of one reel. */
export class ReelMaker {
  readonly frames: Array<Frame> = []
  readonly #looks = new Table<Look>()
  readonly #rows = new Table<ReadonlyArray<Piece>>()
  readonly #recolour: (theme: Theme) => Theme

  constructor(
    readonly title: string,
    theme: ThemeColours = filmTheme,
  ) {
    this.#recolour = recolouring(theme)
  }

  get reel(): Reel {
    return { title: this.title, looks: this.#looks.values, rows: this.#rows.values, frames: this.frames }
  }

  /** A frame that draws on this reel's rows and looks. It is not added to `frames`. */
  frameOf({ size, rows, cursor, theme: own }: StyledScreen, at: number): Frame {
    const theme = this.#recolour(own)
    // A screen has thousands of runs, and few styles.
    const looks = new Map<string, number>()
    const pieces = (run: StyledRun): Array<Piece> => {
      const { foreground, background, inverse, dim, bold, italic, underline, strike } = run.style
      const key = `${foreground} ${background} ${+inverse}${+dim}${+bold}${+italic}${+underline}${+strike}`
      const look =
        looks.get(key) ?? this.#looks.numberOf({ ...paintOf(run.style, theme), bold, italic, underline, strike })
      looks.set(key, look)
      return piecesOf(run, look)
    }
    return {
      at: Math.round(at),
      cols: size.cols,
      rows: rows.map((runs) => this.#rows.numberOf(runs.flatMap(pieces))),
      blank: this.#looks.numberOf({ ink: theme.cursor, paper: theme.background, ...plain }),
      cursor: cursor.visible ? [cursor.row, cursor.column] : undefined,
    }
  }

  /** Adds a frame, unless it is just like the last. It gives how many cells the box around its changes has. */
  add(screen: StyledScreen, at: number): number {
    const [last, frame] = [this.frames.at(-1), this.frameOf(screen, at)]
    checkFilmBytes(this.#rows.length + this.#looks.length)
    const isRedrawn = last?.blank !== frame.blank || last.cols !== frame.cols || last.rows.length !== frame.rows.length
    const changed = frame.rows.flatMap((row, y) => (isRedrawn || row !== last?.rows[y] ? [y] : []))
    if (String(last?.cursor) !== String(frame.cursor))
      changed.push(...[last?.cursor, frame.cursor].flatMap((cursor) => cursor?.[0] ?? []))
    if (changed.length === 0) return 0
    this.frames.push(frame)
    return (Math.max(...changed) - Math.min(...changed) + 1) * frame.cols
  }
}
