import type { Xterm } from "./internals.js"

/** As long as other terminals take. Text with a longer address is no link. */
const maxAddress = 2_083

/** Past either, the link that was opened longest ago is forgotten, and its text is plain. */
const maxLinks = 2_048
const maxLength = 262_144

/** The addresses of OSC 8 links, by the numbers that cells hold. The terminal's own table has no limit. */
export class Links {
  readonly #numbers = new Map<string, number>()
  readonly #addresses = new Map<number, string>()
  #length = 0
  #lastNumber = 0

  /** Takes over a terminal's links. */
  follow({ _inputHandler: handler }: Xterm): void {
    handler.setHyperlink = (payload) => {
      const start = payload.indexOf(";") + 1
      if (start === 0) return true
      const pen = handler._curAttrData
      pen.extended = pen.extended.clone()
      pen.extended.urlId = this.#numberOf(payload.slice(start))
      pen.updateExtended()
      return true
    }
  }

  addressOf(number: number | undefined): string | undefined {
    return number ? this.#addresses.get(number) : undefined
  }

  #numberOf(address: string): number {
    if (address === "" || address.length > maxAddress) return 0
    const known = this.#numbers.get(address)
    const number = known ?? ++this.#lastNumber
    if (known === undefined) this.#length += address.length
    // A map keeps the order of insertion, so this makes it the newest.
    this.#numbers.delete(address)
    this.#numbers.set(address, number)
    this.#addresses.set(number, address)
    if (this.#numbers.size > maxLinks || this.#length > maxLength) this.#forgetOldest()
    return number
  }

  /** A quarter at once, as a map is slow to find its first entry after many have been deleted. */
  #forgetOldest(): void {
    for (const [address, number] of this.#numbers) {
      if (this.#numbers.size <= maxLinks * 0.75 && this.#length <= maxLength * 0.75) return
      this.#numbers.delete(address)
      this.#addresses.delete(number)
      this.#length -= address.length
    }
  }
}
