import { isUtf8 } from "node:buffer"
import { type Frame, frameRules, headerBytes, magic, type Side, sizes, version } from "./frames.js"
import { ProtocolError } from "./ProtocolError.js"

type KnownType = keyof typeof frameRules

const typeByCode = new Map(Object.entries(frameRules).map(([type, { code }]) => [code, type as KnownType]))

/** The frames that a chunk completed, and the fault that followed them, if any. */
export interface Decoded {
  readonly frames: ReadonlyArray<Frame>
  readonly error: ProtocolError | undefined
}

/** Turns a byte stream into frames. It judges a header before it keeps any payload, so its memory is bounded. */
export class FrameDecoder {
  readonly #side: Side
  /** The type whose payload comes next. Undefined when a header does. */
  #type: KnownType | undefined
  #wanted = headerBytes
  #partial: Buffer | undefined
  #filled = 0
  #more: Array<Buffer> = []
  #error: ProtocolError | undefined

  constructor(side: Side) {
    this.#side = side
  }

  /** Payloads may share the chunk's memory. After a fault, every call gives that fault and no frames. */
  decode(chunk: Buffer): Decoded {
    const frames: Array<Frame> = []
    let at = 0
    while (this.#error === undefined && (at < chunk.length || this.#wanted === 0)) {
      let piece = chunk.subarray(at, at + this.#wanted - this.#filled)
      at += piece.length
      if (piece.length < this.#wanted) {
        this.#partial ??= Buffer.allocUnsafe(this.#wanted)
        this.#filled += piece.copy(this.#partial, this.#filled)
        if (this.#filled < this.#wanted) break
        piece = this.#partial
        this.#partial = undefined
        this.#filled = 0
      }
      const fault = this.#type === undefined ? this.#header(piece) : this.#payload(this.#type, piece, frames)
      if (fault !== undefined) this.#error = new ProtocolError({ message: fault })
    }
    return { frames, error: this.#error }
  }

  #header(header: Buffer): string | undefined {
    if (magic.compare(header, 0, magic.length) !== 0)
      return `Expected an OPTY frame, but got ${JSON.stringify(header.toString("latin1"))}.`
    if (header[4] !== version) return `OPTY version ${header[4]} is not supported, only version ${version}.`
    if (header.readUInt16BE(6) !== 0) return "Bytes 6 and 7 of a frame's header must be zero."
    const type = typeByCode.get(header.readUInt8(5))
    if (type === undefined) return `Frame type ${header[5]} is unknown.`
    const { to, min, max, long } = frameRules[type]
    const length = header.readUInt32BE(8)
    if (to !== "both" && to !== this.#side) return `${type} cannot be sent to a ${this.#side}.`
    if (length < min || length > max) return `${type} takes ${min} to ${max} bytes, not ${length}.`
    if (this.#more.length > 0 && !long) return `${type} cannot follow MORE.`
    if (this.#more.length * sizes.payload + length > sizes.message) return `A message is over ${sizes.message} bytes.`
    this.#type = type
    this.#wanted = length
    return undefined
  }

  #payload(type: KnownType, payload: Buffer, frames: Array<Frame>): string | undefined {
    this.#type = undefined
    this.#wanted = headerBytes
    if (type === "ERROR" && !isUtf8(payload)) return "ERROR must be valid UTF-8."
    if (type === "MORE") this.#more.push(payload)
    else
      frames.push({
        type,
        payload: this.#more.length > 0 ? Buffer.concat([...this.#more.splice(0), payload]) : payload,
      })
    return undefined
  }
}
