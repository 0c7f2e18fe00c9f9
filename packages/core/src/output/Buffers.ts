import { Replaceable } from "../service.js"
import { lastAtOrBefore } from "../sorted.js"
import { splitsPair } from "../utf16.js"
import type { Output } from "./Output.js"

/** The most recent stretch of a session's raw output, addressed by cursor. It never parts a surrogate pair. */
export interface CursorBuffer {
  /** The cursor of the oldest unit kept. */
  readonly start: number
  readonly end: number
  append(text: string): void
  /** Forgets what lies before `cursor`. A cursor past the end leaves the buffer empty, and ending there. */
  dropBefore(cursor: number): void
  /** Gives at least one character if there is one, even a pair where `maxLength` is 1. */
  read(cursor: number, maxLength: number): Output
}

/** Small appends are joined into pieces of this size, so that output in single bytes costs no more memory. */
const pieceLength = 2_048

interface Piece {
  readonly start: number
  readonly text: string
}

class PieceBuffer implements CursorBuffer {
  start = 0
  end = 0
  #pieces: Array<Piece> = []
  /** How many pieces at the front lie wholly before `start`. They go in batches, to keep a drop cheap. */
  #stale = 0
  #recent: Array<string> = []
  #recentLength = 0

  append(text: string): void {
    this.#recent.push(text)
    this.#recentLength += text.length
    this.end += text.length
    if (this.#recentLength < pieceLength) return
    this.#pieces.push(this.#recentPiece())
    this.#recent = []
    this.#recentLength = 0
  }

  dropBefore(cursor: number): void {
    if (cursor <= this.start) return
    if (cursor >= this.end) {
      this.start = this.end = cursor
      this.#pieces = []
      this.#recent = []
      this.#stale = this.#recentLength = 0
      return
    }
    while ((this.#pieces[this.#stale + 1]?.start ?? Infinity) <= cursor) this.#stale++
    if (this.#stale * 8 > this.#pieces.length) {
      this.#pieces = this.#pieces.slice(this.#stale)
      this.#stale = 0
    }
    const piece = cursor < this.end - this.#recentLength ? (this.#pieces[this.#stale] as Piece) : this.#recentPiece()
    this.start = splitsPair(piece.text, cursor - piece.start) ? cursor + 1 : cursor
  }

  read(cursor: number, maxLength: number): Output {
    const dropped = Math.max(0, this.start - cursor)
    const wanted = Math.min(cursor + dropped, this.end)
    // One spare unit on each side shows whether a cut would part a pair.
    const first = Math.max(this.start, wanted - 1)
    const text = this.#slice(first, Math.min(this.end, wanted + maxLength + 1))
    const from = wanted - first - (splitsPair(text, wanted - first) ? 1 : 0)
    let to = Math.min(text.length, from + maxLength)
    if (splitsPair(text, to)) to += to - from > 1 ? -1 : 1
    return { text: text.slice(from, to), cursor: first + to, dropped }
  }

  #slice(from: number, to: number): string {
    const parts: Array<string> = []
    for (
      let index = lastAtOrBefore(this.#pieces, (piece) => piece.start, from);
      index <= this.#pieces.length;
      index++
    ) {
      const { start, text } = this.#pieces[index] ?? this.#recentPiece()
      if (start >= to) break
      parts.push(text.slice(Math.max(0, from - start), to - start))
    }
    return parts.join("")
  }

  #recentPiece(): Piece {
    if (this.#recent.length > 1) this.#recent = [this.#recent.join("")]
    return { start: this.end - this.#recentLength, text: this.#recent[0] ?? "" }
  }
}

/** Makes each session's buffer of raw output. In the default, appending costs only the chunk's own length. */
export class Buffers extends Replaceable<Buffers, { make(): CursorBuffer }>()("ptyard/Buffers", {
  make: () => new PieceBuffer(),
}) {}
