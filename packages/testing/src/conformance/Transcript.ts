import { joinBytes, toText } from "../bytes.js"
import { Changes } from "../Changes.js"

/** A program's output as the driver delivered it, and the facts in it. */
export class Transcript {
  readonly changes = new Changes()
  length = 0
  /** The very arrays that were delivered, so that a driver which writes to one again is found out. */
  readonly #chunks: Array<Uint8Array> = []

  add(bytes: Uint8Array): void {
    this.#chunks.push(bytes)
    this.length += bytes.length
    this.changes.announce()
  }

  get bytes(): Uint8Array {
    return joinBytes(this.#chunks)
  }

  get text(): string {
    return toText(this.bytes)
  }

  /** Every value reported under a name so far. */
  facts(name: string): Array<string> {
    return this.text
      .split("\0")
      .slice(0, -1)
      .flatMap((part) => {
        const at = part.indexOf(`[${name}]`)
        return at < 0 ? [] : [part.slice(at + name.length + 2)]
      })
  }

  /** What came after the program's first fact. */
  get payload(): Uint8Array {
    const bytes = this.bytes
    return bytes.subarray(bytes.indexOf(0) + 1)
  }

  /** Every identity that a process has reported. It looks only at the start, where programs put them. */
  get identities(): Array<string> {
    const start = toText(joinBytes(this.#chunks.slice(0, 256)).subarray(0, 65_536))
    return Array.from(start.matchAll(/\[identity \w+\](\d+:\d+)\0/g), (match) => match[1] as string)
  }
}
