import { count, metrics } from "../telemetry.js"
import type { CursorBuffer } from "./Buffers.js"
import type { Flow } from "./Flow.js"
import type { Output, StreamOptions } from "./Output.js"

/** A pause takes effect late. This much more than the limit is kept for the streams that were promised no loss. */
const overshoot = 4_194_304

/** A stream's place in the buffer. */
export interface Subscription {
  /** Units that it has yet to take, dropped ones included. */
  readonly behind: number
  take(maxLength: number): Output
  close(): void
}

interface Place {
  readonly mode: NonNullable<StreamOptions["mode"]>
  cursor: number
}

/** The one record of a session's raw output, and the pace that its streams set for the program. */
export class RawOutput {
  readonly #buffer: CursorBuffer
  readonly #limit: number
  readonly #flow: Flow
  readonly #onFault: (cause: unknown) => void
  readonly #places = new Set<Place>()

  constructor(buffer: CursorBuffer, limit: number, flow: Flow, onFault: (cause: unknown) => void) {
    this.#onFault = onFault
    this.#buffer = buffer
    this.#limit = limit
    this.#flow = flow
  }

  get end(): number {
    return this.#buffer.end
  }

  append(text: string): void {
    const end = this.end + text.length
    try {
      this.#buffer.append(text)
    } catch (cause) {
      // A replaced buffer must not throw into the driver. Its readers are told of the gap.
      this.#buffer.dropBefore(end)
      count(metrics.droppedOutput, text.length)
      this.#onFault(cause)
    }
    this.#keepPace()
  }

  /** Goes on at `cursor`, after output that never arrived. */
  skipTo(cursor: number): void {
    if (cursor > this.end) this.#buffer.dropBefore(cursor)
    this.#keepPace()
  }

  read(cursor: number, maxLength: number): Output {
    return this.#buffer.read(cursor, maxLength)
  }

  subscribe(cursor: number, mode: Place["mode"]): Subscription {
    const place: Place = { mode, cursor: Math.min(cursor, this.end) }
    const buffer = this.#buffer
    this.#places.add(place)
    this.#keepPace()
    return {
      get behind() {
        return buffer.end - place.cursor
      },
      take: (maxLength) => {
        const output = buffer.read(place.cursor, maxLength)
        place.cursor = output.cursor
        if (output.dropped > 0) count(metrics.droppedOutput, output.dropped)
        this.#keepPace()
        return output
      },
      close: () => {
        this.#places.delete(place)
        this.#keepPace()
      },
    }
  }

  /** The stream that sets the pace is the slowest lossless one or the fastest shared one, whichever is behind. */
  #keepPace(): void {
    const { end } = this.#buffer
    let pace = end
    let fastestShared = -1
    for (const { mode, cursor } of this.#places) {
      if (mode === "lossless") pace = Math.min(pace, cursor)
      else if (mode === "shared") fastestShared = Math.max(fastestShared, cursor)
    }
    if (fastestShared >= 0) pace = Math.min(pace, fastestShared)
    this.#buffer.dropBefore(Math.max(Math.min(end - this.#limit, pace), end - this.#limit - overshoot))
    this.#flow.hold(this, end - pace >= this.#limit / 2)
  }
}
