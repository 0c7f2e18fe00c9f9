/** Collects a program's output. */
export class Tape {
  readonly chunks: Array<Uint8Array> = []
  readonly gaps: Array<number> = []
  length = 0

  readonly onOutput = (bytes: Uint8Array) => {
    this.chunks.push(bytes)
    this.length += bytes.length
  }

  readonly onGap = (cursor: number) => void this.gaps.push(cursor)

  get text() {
    return Buffer.concat(this.chunks).toString()
  }

  /** The numbers that the program printed as `<N>`. */
  get pids() {
    return Array.from(this.text.matchAll(/<(\d+)>/g), (match) => Number(match[1]))
  }
}
