import { sizes } from "../protocol/frames.js"

/** A terminal gives at most 4 KiB at a time, so a read near that size means that more is waiting. */
const floodBytes = 1_024
const batchBytes = 2 * sizes.data
const delayMs = 1

/** Gathers a flood into large writes, which wake the client far less often. An echo goes out at once. */
export class OutputBatch {
  readonly #send: (bytes: Uint8Array) => void
  #chunks: Array<Uint8Array> = []
  #length = 0
  #timer: NodeJS.Timeout | undefined

  constructor(send: (bytes: Uint8Array) => void) {
    this.#send = send
  }

  add(bytes: Uint8Array): void {
    this.#chunks.push(bytes)
    this.#length += bytes.length
    if (this.#length < floodBytes || this.#length >= batchBytes) this.flush()
    else this.#timer ??= setTimeout(() => this.flush(), delayMs)
  }

  flush(): void {
    if (this.#chunks.length === 0) return
    const bytes = Buffer.concat(this.#chunks, this.#length)
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#chunks = []
    this.#length = 0
    if (bytes.length > 0) this.#send(bytes)
  }
}
