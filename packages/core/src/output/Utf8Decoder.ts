import { decodeUtf8, encodeUtf8, joinBytes } from "../runtime.js"

const nothing = new Uint8Array(0)

/** How many bytes at the end begin a character that they do not finish. */
const unfinishedLength = (bytes: Uint8Array): number => {
  for (let length = 1; length <= Math.min(3, bytes.length); length++) {
    const byte = bytes[bytes.length - length] ?? 0
    if (byte < 0x80) return 0
    if (byte >= 0xc0) return length < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? length : 0
  }
  return 0
}

/**
 * Decodes output as cursors count it: invalid bytes become U+FFFD, and nothing else is altered.
 *
 * It holds an unfinished character back itself, as `TextDecoder` leaves its fast path once asked to stream.
 */
export class Utf8Decoder {
  /** It has met invalid bytes. */
  hasReplaced = false
  #held: Uint8Array = nothing

  /** Bytes taken in that are not yet text. */
  get heldBytes(): number {
    return this.#held.length
  }

  decode(chunk: Uint8Array): string {
    const bytes = this.#held.length === 0 ? chunk : joinBytes([this.#held, chunk])
    const end = bytes.length - unfinishedLength(bytes)
    this.#held = end === bytes.length ? nothing : Uint8Array.from(bytes.subarray(end))
    return this.#decode(end === bytes.length ? bytes : bytes.subarray(0, end))
  }

  /** Ends the stream. An unfinished character becomes U+FFFD. */
  flush(): string {
    const rest = this.#decode(this.#held)
    this.#held = nothing
    return rest
  }

  #decode(bytes: Uint8Array): string {
    const text = decodeUtf8(bytes)
    // A U+FFFD that the program really printed encodes to the same bytes again.
    this.hasReplaced ||= text.includes("\ufffd") && encodeUtf8(text).some((byte, index) => byte !== bytes[index])
    return text
  }
}
