import { hexOf } from "../colours.js"
import type { Colour, Style } from "../StyledScreen.js"
import { bgFlags, colour, type Extended, fgFlags, underlineOf } from "./internals.js"

/** The attributes of a cell, or of the text to come, as the terminal packs them. */
export interface Pen {
  readonly fg: number
  readonly bg: number
  readonly extended?: Extended | undefined
  readonly link?: string | undefined
}

export const defaultPen: Pen = { fg: 0, bg: 0 }

const colourOf = (word: number): Colour | undefined => {
  const kind = word & colour.kind
  return kind === 0 ? undefined : kind === colour.rgb ? hexOf(word & colour.value) : word & 0xff
}

export const styleOf = ({ fg, bg, link }: Pen): Style => {
  const [foreground, background] = [colourOf(fg), colourOf(bg)]
  return {
    ...(foreground !== undefined && { foreground }),
    ...(background !== undefined && { background }),
    bold: (fg & fgFlags.bold) !== 0,
    dim: (bg & bgFlags.dim) !== 0,
    italic: (bg & bgFlags.italic) !== 0,
    underline: (fg & fgFlags.underline) !== 0,
    inverse: (fg & fgFlags.inverse) !== 0,
    strike: (fg & fgFlags.strike) !== 0,
    hidden: (fg & fgFlags.hidden) !== 0,
    ...(link !== undefined && { link }),
  }
}

/** `base` is 30 for a foreground, 40 for a background and 50 for an underline. */
const colourParameters = (word: number, base: number): string => {
  const kind = word & colour.kind
  const index = word & 0xff
  if (kind === colour.of16) return `;${base + (index < 8 ? index : index + 52)}`
  if (kind === colour.of256) return `;${base + 8};5;${index}`
  return kind === 0 ? "" : `;${base + 8};2;${(word >> 16) & 0xff};${(word >> 8) & 0xff};${index}`
}

const fgAttributes = [
  [fgFlags.bold, 1],
  [fgFlags.blink, 5],
  [fgFlags.inverse, 7],
  [fgFlags.hidden, 8],
  [fgFlags.strike, 9],
] as const

const bgAttributes = [
  [bgFlags.dim, 2],
  [bgFlags.italic, 3],
  [bgFlags.overline, 53],
] as const

/** What SGR 59 leaves as the underline's colour. */
const noColour = colour.kind | colour.value

/** The parameters of SGR that give a pen, each after a semicolon. */
export const attributesOf = ({ fg, bg, extended }: Pen): string => {
  let parameters = colourParameters(fg, 30) + colourParameters(bg, 40)
  for (const [flag, attribute] of fgAttributes) if (fg & flag) parameters += `;${attribute}`
  for (const [flag, attribute] of bgAttributes) if (bg & flag) parameters += `;${attribute}`
  if (fg & fgFlags.underline) parameters += underlineOf(extended) > 1 ? `;4:${underlineOf(extended)}` : ";4"
  const underlineColour = (extended?._ext ?? 0) & noColour
  return underlineColour === noColour ? parameters : parameters + colourParameters(underlineColour, 50)
}

/** Follows the pen of a terminal that is being written to, from the default. */
export class PenSequences {
  #attributes = ""
  #link: string | undefined
  #isProtected = false

  /** The sequences that change it to this one. */
  to(pen: Pen): string {
    const attributes = attributesOf(pen)
    const isProtected = (pen.bg & bgFlags.protected) !== 0
    let text = ""
    // The terminal takes SGR 0 to end protection too.
    if (attributes !== this.#attributes || (this.#isProtected && !isProtected)) {
      text += `${this.#isProtected ? '\x1b[0"q' : ""}\x1b[0${attributes}m`
      this.#isProtected = false
    }
    if (isProtected && !this.#isProtected) text += '\x1b[1"q'
    if (pen.link !== this.#link) text += `\x1b]8;;${pen.link ?? ""}\x1b\\`
    this.#attributes = attributes
    this.#isProtected = isProtected
    this.#link = pen.link
    return text
  }
}
