import { eastAsianWidth } from "get-east-asian-width"
import { limits } from "../limits.js"

/** Marks, format characters but the soft hyphen, and the Hangul vowels and finals that join the syllable before. */
const zeroWidth = /(?!\u00ad)[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff\ud7b0-\ud7ff]/u

/** One more than each width, so that 0 is a character that has not been measured. It covers the planes with emoji. */
const measured = new Uint8Array(0x20000)

const measure = (codePoint: number): 0 | 1 | 2 =>
  zeroWidth.test(String.fromCodePoint(codePoint)) ? 0 : eastAsianWidth(codePoint)

/** The cells that a character takes, by current Unicode. One that takes none joins the character before it. */
export const widthOf = (codePoint: number): 0 | 1 | 2 => {
  if (codePoint < 0x7f) return codePoint < 0x20 ? 0 : 1
  if (codePoint >= measured.length) return measure(codePoint)
  measured[codePoint] ||= measure(codePoint) + 1
  return ((measured[codePoint] as number) - 1) as 0 | 1 | 2
}

/** The cells that each character of a text adds, when it is printed with nothing in between. */
export function* cellsOf(text: string): Generator<readonly [character: string, cells: number]> {
  let preceding = 0
  for (const character of text) {
    preceding = widths.charProperties(character.codePointAt(0) ?? 0, preceding)
    yield [character, cellsAdded(preceding)]
  }
}

/** How far a character moves the cursor, by its properties. */
export const cellsAdded = (properties: number): number => (properties & 1 ? 0 : (properties >> 1) & 3)

/** How many marks have joined a cell, by the properties of its last character. */
export const marksIn = (properties: number): number => properties >> 3

/**
 * How a session's screen measures characters, for `terminal.unicode.register` in xterm.js. That terminal's own widths
 * are those of Unicode 6, where emoji are narrow.
 */
export const widths = {
  version: "ptyard",
  wcwidth: widthOf,
  // xterm.js packs these as: our own state (the marks so far) << 3 | width << 1 | joins the cell before.
  charProperties: (codePoint: number, preceding: number): number => {
    const width = widthOf(codePoint)
    if (width > 0) return width << 1
    const marks = marksIn(preceding)
    // A mark with nothing to join, or that a full cell has no room for, gets a cell of its own.
    return preceding === 0 || marks >= limits.marks ? 1 << 1 : ((marks + 1) << 3) | (preceding & 6) | 1
  },
}
