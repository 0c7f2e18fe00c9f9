import { limits } from "../../limits.js"
import { head } from "../../utf16.js"
import type { Parser } from "./internals.js"

const esc = 0x1b
const ground = 0
/** The parser's table has one entry for all the characters from here on. */
const firstNonAscii = 0xa0

/** ESC, or the single character for CSI, DCS, SOS, OSC, PM or APC. Each starts a sequence, whatever came before. */
const isIntroducer = (code: number): boolean =>
  code === esc || (code >= 0x90 && code <= 0x9f && (code === 0x90 || code === 0x98 || code === 0x9b || code >= 0x9d))

/**
 * Holds back a sequence that the output has begun and not ended. So the terminal is never inside one, where it could
 * not be dumped, and never gathers more of an endless one than the limit.
 */
export class WholeSequences {
  /** How much of the output's end the terminal has not acted on. */
  waiting = 0
  #held = ""
  readonly #table: Uint8Array

  constructor(parser: Parser) {
    this.#table = parser._transitions.table
  }

  /** Gives what the terminal can act on, now that this has come too. */
  take(more: string): string {
    const text = this.#held + more
    let start = this.#unfinishedFrom(text, text.length)
    // A last ESC may be the first half of the ST that ends a string.
    const endsInEscape = start === text.length - 1 && text.charCodeAt(start) === esc
    if (endsInEscape) {
      const before = this.#unfinishedFrom(text, start)
      if (before < start - 1) start = before
    }
    this.waiting = start === 0 ? this.waiting + more.length : text.length - start
    this.#held = text.slice(start)
    if (this.#held.length > limits.sequence)
      this.#held = head(this.#held, limits.sequence) + (endsInEscape ? "\x1b" : "")
    // The introducer goes through as well, since it ends what came before it. To see it twice does no harm.
    return text.slice(0, start + 1)
  }

  /** Where the sequence starts that is still open at `end`, or else `end`. */
  #unfinishedFrom(text: string, end: number): number {
    let start = end - 1
    while (start >= 0 && !isIntroducer(text.charCodeAt(start))) start--
    if (start < 0) return end
    let state = ground
    for (let index = start; index < end; index++) {
      const code = text.charCodeAt(index)
      // The terminal drops a byte order mark before its parser sees it.
      if (code !== 0xfeff) state = (this.#table[(state << 8) | Math.min(code, firstNonAscii)] as number) & 15
      if (state === ground) return end
    }
    return start
  }
}
