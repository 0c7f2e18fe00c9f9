import * as Context from "effect/Context"
import { decodeUtf8, encodeUtf8Into } from "../runtime.js"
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

/** Bytes of a page. The first ones are smaller, as most sessions print little. */
const pageBytes = { least: 1_024, most: 16_384 }

/** Some whole characters of the output, as UTF-8. */
interface Page {
  readonly start: number
  end: number
  readonly bytes: Uint8Array
  used: number
}

const textOf = ({ start, end, bytes, used }: Page, from: number, to: number): string => {
  const [first, last] = [Math.max(from, start) - start, Math.min(to, end) - start]
  const isAscii = used === end - start
  return isAscii ? decodeUtf8(bytes.subarray(first, last)) : decodeUtf8(bytes.subarray(0, used)).slice(first, last)
}

/**
 * Keeps bytes in pages that it uses again. Strings would live just long enough to reach the old heap, which the runtime
 * lets grow to several times what is in use before it collects.
 */
class PageBuffer implements CursorBuffer {
  end = 0
  /** It may be in the middle of a surrogate pair. To find out costs a page's decoding, so that waits for a read. */
  #dropped = 0
  readonly #pages: Array<Page> = []
  #spare: Uint8Array | undefined
  /** The last text that was appended, which is all that a reader who keeps up asks for. */
  #newest = ""

  get start(): number {
    return this.#dropped + Number(splitsPair(this.#slice(this.#dropped, this.#dropped + 1), 0))
  }

  append(text: string): void {
    this.#newest = text.length <= pageBytes.most ? text : ""
    for (let rest = text, page = this.#pages.at(-1) ?? this.#addPage(); ; page = this.#addPage()) {
      const { read, written } = encodeUtf8Into(rest, page.bytes.subarray(page.used))
      page.used += written
      page.end = this.end += read
      if (read === rest.length) return
      rest = rest.slice(read)
    }
  }

  dropBefore(cursor: number): void {
    if (cursor <= this.#dropped) return
    this.#dropped = cursor
    this.end = Math.max(this.end, cursor)
    const kept = this.#pages.findIndex((page) => page.end > cursor)
    if (kept !== 0) this.#spare = this.#pages.splice(0, kept < 0 ? Infinity : kept).at(-1)?.bytes
    if (kept < 0) this.#newest = ""
  }

  read(cursor: number, maxLength: number): Output {
    const dropped = cursor > this.#dropped ? 0 : this.start - cursor
    const wanted = Math.min(cursor + dropped, this.end)
    // One spare unit shows whether the cut at the end would part a pair.
    const after = this.#slice(wanted, wanted + maxLength + 1)
    const first = splitsPair(after, 0) ? wanted - 1 : wanted
    const text = first === wanted ? after : this.#slice(first, wanted) + after
    let length = Math.min(text.length, maxLength)
    if (splitsPair(text, length)) length += length > 1 ? -1 : 1
    return { text: text.slice(0, length), cursor: first + length, dropped }
  }

  #slice(from: number, to: number): string {
    const newestStart = this.end - this.#newest.length
    if (from >= newestStart) return this.#newest.slice(from - newestStart, to - newestStart)
    const parts: Array<string> = []
    for (let index = lastAtOrBefore(this.#pages, (page) => page.start, from); ; index++) {
      const page = this.#pages[index]
      if (page === undefined || page.start >= to) return parts.join("")
      parts.push(textOf(page, from, to))
    }
  }

  #addPage(): Page {
    const size = Math.min(pageBytes.least * 2 ** this.#pages.length, pageBytes.most)
    const bytes = this.#spare !== undefined && this.#spare.length >= size ? this.#spare : new Uint8Array(size)
    const page = { start: this.end, end: this.end, bytes, used: 0 }
    this.#spare = undefined
    this.#pages.push(page)
    return page
  }
}

/** Makes each session's buffer of raw output. In the default, appending costs only the chunk's own length. */
export class Buffers extends Context.Tag("ptyard/Buffers")<Buffers, { make(): CursorBuffer }>() {
  static readonly default = Buffers.of({
    make: () => new PageBuffer(),
  })
}
