import type { Readable, Writable } from "node:stream"
import { FrameDecoder } from "./FrameDecoder.js"
import { encode, type Frame, type FrameType, type Side } from "./frames.js"
import { ProtocolError } from "./ProtocolError.js"

/** The two directions of a connection. A socket is both. */
export interface Streams {
  readonly input: Readable
  readonly output: Writable
}

export interface FrameListener {
  /** Giving an error back ends the reading, as a fault in the framing does. */
  onFrame(frame: Frame): ProtocolError | undefined
  /** Called once, when no more frames will come. */
  onEnd(fault: ProtocolError | undefined): void
}

/** Silence is judged in beats, not by the clock, so time that this process spent suspended counts against no one. */
export const beatsOfSilence = 4

export const unexpected = (type: FrameType): ProtocolError =>
  new ProtocolError({ message: `${type} was not expected at this point.` })

/** Frames over a pair of streams, for either side. */
export class FrameChannel {
  readonly #streams: Streams
  #ended = false
  #quietBeats = 0
  #pulse: NodeJS.Timeout | undefined

  constructor(side: Side, streams: Streams, listener: FrameListener) {
    this.#streams = streams
    const decoder = new FrameDecoder(side)
    const end = (fault?: ProtocolError): void => {
      if (this.#ended) return
      this.#ended = true
      clearInterval(this.#pulse)
      listener.onEnd(fault)
    }
    streams.input.on("data", (chunk: Buffer) => {
      if (this.#ended) return
      this.#quietBeats = 0
      const { frames, error } = decoder.decode(chunk)
      for (const frame of frames) {
        const fault = listener.onFrame(frame)
        if (fault !== undefined) return end(fault)
      }
      if (error !== undefined) end(error)
    })
    for (const event of ["end", "close", "error"]) streams.input.on(event, () => end())
    // A client reads on after a failed write, as the daemon's last frames may still be on their way.
    streams.output.on("error", () => side === "daemon" && end())
  }

  /** Whether the other end has left a buffer's worth unread. */
  get congested(): boolean {
    return this.#streams.output.writableNeedDrain
  }

  /** `sent` is called once the bytes have left this process, or never will. */
  send(type: FrameType, payload?: Uint8Array, sent?: () => void): void {
    if (this.#streams.output.writable) this.#streams.output.write(encode(type, payload), sent)
    else sent?.()
  }

  /** Whether a beat has been counted since anything last came. */
  get isQuiet(): boolean {
    return this.#quietBeats > 0
  }

  /** Counts a beat, and says whether nothing has come for too many. */
  isSilentAtBeat(): boolean {
    return !this.#streams.input.isPaused() && this.#quietBeats++ === beatsOfSilence
  }

  /** Calls `onSilence` when nothing has come for `silenceMs`. */
  watch(silenceMs: number, onSilence: () => void): void {
    clearInterval(this.#pulse)
    if (this.#ended || silenceMs === 0) return
    this.#pulse = setInterval(() => this.isSilentAtBeat() && onSilence(), silenceMs / beatsOfSilence).unref()
  }

  destroy(): void {
    this.#streams.input.destroy()
    this.#streams.output.destroy()
  }
}
