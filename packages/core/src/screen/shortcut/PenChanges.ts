import { decodeUtf8 } from "../../runtime.js"

const [zero, colon, semicolon, final] = [0x30, 0x3a, 0x3b, 0x6d]
const reset = 0
/** Past every attribute that SGR has. */
const link = 108

/** The emulator reads no more than these. */
const maxParameters = 32

/** An underline's style, or a colour, whose parts are joined by colons. */
const inOneParameter = /^(?:4:[0-5]|[345]8:5:\d+|[345]8:2:\d*(?::\d+){2,3})(?=[;m])/

/** No colour that the emulator reads is written longer than this. */
const colourLength = 32

const isColour = (attribute: number): boolean => attribute === 38 || attribute === 48 || attribute === 58

/**
 * Notes where a text changes the pen, so that a few sequences can later stand for all of them. An attribute replaces
 * what the last one of its number did, so only the last of each number counts.
 */
export class PenChanges {
  count = 0
  /** For each change: its attribute's number, and where it starts and ends in the text. */
  #changes = new Int32Array(3 * 1_024)
  readonly #text: Uint8Array
  readonly #seen = new Uint8Array(link + 1)

  constructor(text: Uint8Array) {
    this.#text = text
  }

  /** Notes an SGR from its parameters on, and gives the index after it. -1 if it is none, or terminals could differ over it. */
  addAttributes(from: number): number {
    const text = this.#text
    let attribute = 0
    let start = from
    /** The parameters that a colour still needs. Its second says how many, so until then this is -1. */
    let needed = 0
    for (let index = from, parameters = 1; ; index++, parameters++) {
      let value = 0
      let code = text[index] as number
      for (; code >= zero && code < colon; code = text[++index] as number)
        if (value < link) value = value * 10 + code - zero
      if (code === colon) {
        const whole = needed === 0 && inOneParameter.exec(this.#slice(start, start + colourLength))
        if (!whole) return -1
        index = start + whole[0].length
        code = text[index] as number
        attribute = value
        parameters += 5
      } else if (code !== semicolon && code !== final) return -1
      else if (needed === 0) {
        attribute = value
        if (isColour(value)) needed = -1
      } else if (needed > 0) needed--
      else if (value === 2 || value === 5) needed = value === 2 ? 3 : 1
      else return -1
      if (needed === 0) {
        if (attribute < link) this.#add(attribute, start, index)
        start = index + 1
      }
      if (code === final) return needed === 0 && parameters <= maxParameters ? index + 1 : -1
    }
  }

  /** Notes a whole OSC 8. */
  addLink(from: number, to: number): void {
    this.#add(link, from, to)
  }

  /** Sequences that leave the pen as the first `count` changes do. */
  summary(count: number): string {
    const seen = this.#seen.fill(0)
    let summary = ""
    for (let at = (count - 1) * 3; at >= 0; at -= 3) {
      const attribute = this.#changes[at] as number
      // A reset undoes everything before it but a link.
      if (seen[attribute] || (seen[reset] && attribute !== link)) continue
      seen[attribute] = 1
      const change = this.#slice(this.#changes[at + 1], this.#changes[at + 2])
      summary = (attribute === link ? change : `\x1b[${change}m`) + summary
    }
    return summary
  }

  #slice(from: number | undefined, to: number | undefined): string {
    return decodeUtf8(this.#text.subarray(from, to))
  }

  #add(attribute: number, from: number, to: number): void {
    const at = this.count++ * 3
    if (at === this.#changes.length) {
      const larger = new Int32Array(at * 2)
      larger.set(this.#changes)
      this.#changes = larger
    }
    this.#changes[at] = attribute
    this.#changes[at + 1] = from
    this.#changes[at + 2] = to
  }
}
