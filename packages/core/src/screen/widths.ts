import type { IUnicodeVersionProvider } from "@xterm/headless"
import { eastAsianWidth } from "get-east-asian-width"

/** Marks, format characters but the soft hyphen, and the Hangul vowels and finals that join the syllable before. */
const zeroWidth = /(?!\u00ad)[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff\ud7b0-\ud7ff]/u

/** Unicode's own bound for stream-safe text. Without one, a flood of accents would grow one cell for ever. */
const maxMarks = 30

const unmeasured = 3
const basicPlane = new Uint8Array(0x10000).fill(unmeasured)

const measure = (codePoint: number): 0 | 1 | 2 =>
  zeroWidth.test(String.fromCodePoint(codePoint)) ? 0 : eastAsianWidth(codePoint)

const wcwidth = (codePoint: number): 0 | 1 | 2 => {
  if (codePoint < 0x7f) return codePoint < 0x20 ? 0 : 1
  if (codePoint > 0xffff) return measure(codePoint)
  if (basicPlane[codePoint] === unmeasured) basicPlane[codePoint] = measure(codePoint)
  return basicPlane[codePoint] as 0 | 1 | 2
}

/** Current Unicode widths. The emulator's own are those of Unicode 6, where emoji are narrow. */
export const widths: IUnicodeVersionProvider = {
  version: "current",
  wcwidth,
  // The emulator packs these as: our own state (the marks so far) << 3 | width << 1 | joins the cell before.
  charProperties: (codePoint, preceding) => {
    const width = wcwidth(codePoint)
    if (width > 0) return width << 1
    const precedingWidth = (preceding >> 1) & 3
    const marks = preceding >> 3
    return precedingWidth === 0 || marks >= maxMarks ? 0 : ((marks + 1) << 3) | (precedingWidth << 1) | 1
  },
}
