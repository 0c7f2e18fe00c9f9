import { limits } from "../../limits.js"
import { decodeUtf8, encodeUtf8Into } from "../../runtime.js"
import { widthOf } from "../widths.js"
import type { Layout, Scanned, Start } from "./Passage.js"
import { PenChanges } from "./PenChanges.js"

/** The longest text that a scan takes. */
export const maxScanned = 8_192

const [bell, tab, lineFeed, carriageReturn, shiftIn, esc] = [0x07, 0x09, 0x0a, 0x0d, 0x0f, 0x1b]
const [space, zero, semicolon, backslash, del] = [0x20, 0x30, 0x3b, 0x5c, 0x7f]
const [controlSequence, eraseInLine, toColumn] = [0x5b, 0x4b, 0x47]
const byteOrderMark = 0xfeff

/** To erase this many cells takes about as long as to draw a character. */
const erasedPerCharacter = 4

/** The start of a sequence that a scan may yet take, cut short by the end of the text. */
const cutShort = /^\x1b(?:\(|\[[\d;:]*|\[2K(?:\x1b(?:\[1?)?)?|\](?:8(?:;[ -~]*\x1b?)?)?)?$/

// A scan reads and writes UTF-8, in arrays that all scans share: that is twice as fast as strings, and leaves no garbage.
/** A zero follows the text, which ends every loop. It is read four bytes at a time. */
const input = new Uint8Array(3 * maxScanned + 4)
/** Only tabs make more than they take, and they stop at half of this. So no line in it is too long. */
const output = new Uint8Array(limits.line)
const [inputWords, outputWords] = [new DataView(input.buffer), new DataView(output.buffer)]
const pen = new PenChanges(input)

const byteAt = (index: number): number => input[index] as number

const textOf = (bytes: Uint8Array, from: number, to: number): string => decodeUtf8(bytes.subarray(from, to))

const startsWith = (index: number, text: string): boolean => {
  for (let offset = 0; offset < text.length; offset++)
    if (input[index + offset] !== text.charCodeAt(offset)) return false
  return true
}

/**
 * Copies printable ASCII, and gives how many bytes that was. Most of a flood goes through this loop, so it reads nothing
 * but its arguments, and takes four bytes at a time. It may write up to three past those that it counts.
 */
const copyAscii = (from: DataView, index: number, to: DataView, toIndex: number, most: number): number => {
  for (let count = 0; count < most; count += 4) {
    const word = from.getInt32(index + count, true)
    to.setInt32(toIndex + count, word, true)
    // A byte's top bit is set by the subtraction if it is below 0x20 or is 0xff, and by the addition if it is 0x7f to 0xfe.
    const unprintable = ((word - 0x20202020) | 0 | ((word + 0x01010101) | 0)) & 0x80808080
    if (unprintable !== 0) return Math.min(most, count + ((31 - Math.clz32(unprintable & -unprintable)) >> 3))
  }
  return most
}

/** A place in the input, and how many of the pen's changes come before it. */
interface Place {
  readonly index: number
  readonly pen: number
}

/**
 * Works out, with no emulator, the lines that a log prints: text, tabs, colours, links, and rows that are redrawn
 * from their start. Undefined if the text holds anything else.
 */
export const scan = (text: string, start: Start, layout: Layout): Scanned | undefined =>
  new Scan(start, layout).run(text)

class Scan {
  readonly #start: Start
  readonly #layout: Layout
  #x: number
  #isWrapped: boolean
  /** In the output: where this line starts, and where what has been printed since the cursor last returned ends. */
  #lineStart = 0
  #end = 0
  /** Where the line ended when the cursor last returned. -1 if the row then showed a mix of two drawings. */
  #shownEnd = 0
  /** How many cells of the row still hold an earlier drawing. */
  #under = 0
  #lines = 0
  #rows = 0
  #erasures = 0
  /** Where the last whole row ends: in the input, in the pen's changes, in the output, and on the screen. */
  readonly #rowEnd = { index: 0, pen: 0, end: 0, x: 0 }
  /** Where the row's latest drawing starts, if it has been redrawn; and the last one that hid all before it. */
  #drawing: Place | undefined
  #covering: Place | undefined
  /** An erasure has coloured the whole row, which only another can cover. */
  #isErased = false

  constructor(start: Start, layout: Layout) {
    this.#start = start
    this.#layout = layout
    this.#x = start.x
    this.#isWrapped = start.midLine
  }

  run(text: string): Scanned | undefined {
    const length = encodeUtf8Into(text, input).written
    input[length] = 0
    pen.count = 0
    const stop = this.#read()
    if (stop < length && !cutShort.test(textOf(input, stop, length))) return undefined
    const [covering, rowEnd] = [this.#covering, this.#rowEnd]
    const redrawn = covering && pen.summary(covering.pen) + textOf(input, covering.index, length)
    if (this.#rows === 0) return { passage: undefined, rest: redrawn ?? text, restStart: this.#start }
    const rest = textOf(input, rowEnd.index, length)
    const passage = {
      output: text.slice(0, text.length - rest.length),
      start: this.#start,
      rows: this.#rows,
      cost: text.length + Math.ceil((this.#erasures * this.#layout.cols) / erasedPerCharacter),
      text: textOf(output, 0, rowEnd.end),
      lines: this.#lines,
      pen: pen.summary(rowEnd.pen),
    }
    return { passage, rest: redrawn ?? rest, restStart: { x: rowEnd.x, midLine: rowEnd.x > 0 } }
  }

  /** Gives the index of the first thing that a scan cannot take. */
  #read(): number {
    for (let index = 0; ; ) {
      const byte = byteAt(index)
      const next =
        byte >= space ? this.#print(index) : byte === esc ? this.#sequence(index) : this.#control(byte, index)
      if (next < 0) return index
      index = next
    }
  }

  // Each of the next three takes what starts at an index, and gives the index after it, or else -1.

  #print(from: number): number {
    const { cols } = this.#layout
    let x = this.#x
    let end = this.#end
    let index = from
    if (x === 0 && this.#isWrapped) return -1
    /** How many more may join the last character. */
    let marks = 0
    for (let byte = byteAt(index); byte >= space; byte = byteAt(index)) {
      if (byte < del && x < cols) {
        const length = copyAscii(inputWords, index, outputWords, end, cols - x)
        index += length
        end += length
        x += length
        marks = limits.marks
        continue
      }
      const length = byte < 0x80 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4
      let codePoint = length === 1 ? byte : byte & (0x7f >> length)
      for (let next = 1; next < length; next++) codePoint = (codePoint << 6) | (byteAt(index + next) & 0x3f)
      if ((codePoint >= del && codePoint < 0xa0) || codePoint === byteOrderMark) return -1
      const width = widthOf(codePoint)
      marks = width > 0 ? limits.marks : marks - 1
      if (marks < 0) return -1
      if (x + width > cols) {
        if (this.#under > x) return -1
        this.#endRow(index, end, x)
        x = 0
      }
      x += width
      for (let next = 0; next < length; next++) output[end++] = byteAt(index++)
    }
    this.#x = x
    this.#end = end
    return index
  }

  #control(byte: number, index: number): number {
    if (byte === carriageReturn) this.#return(index)
    else if (byte === lineFeed) return this.#endLine(index + 1) ? index + 1 : -1
    else if (byte === tab) return this.#tab() ? index + 1 : -1
    else if (byte !== bell && byte !== shiftIn) return -1
    return index + 1
  }

  #sequence(from: number): number {
    if (byteAt(from + 1) !== controlSequence)
      return startsWith(from + 1, "(B") ? from + 3 : startsWith(from + 1, "]8;") ? this.#link(from) : -1
    const afterAttributes = pen.addAttributes(from + 2)
    return afterAttributes >= 0 ? afterAttributes : this.#redraw(from)
  }

  /** An erasure in the row, or a move to its start. */
  #redraw(from: number): number {
    const hasParameter = byteAt(from + 2) < semicolon
    const parameter = hasParameter ? byteAt(from + 2) - zero : 0
    const end = from + (hasParameter ? 4 : 3)
    const verb = byteAt(end - 1)
    if (verb === eraseInLine && parameter === 0) return this.#eraseRest() ? end : -1
    // To erase the whole row and then return is the same as to return and then erase the rest.
    const erasesRow =
      verb === eraseInLine &&
      parameter === 2 &&
      (this.#x === 0 || startsWith(end, "\r") || startsWith(end, "\x1b[G") || startsWith(end, "\x1b[1G"))
    if (!erasesRow && !(verb === toColumn && (parameter === 0 || parameter === 1))) return -1
    if (!erasesRow || this.#x > 0) this.#return(from)
    return !erasesRow || this.#eraseRest() ? end : -1
  }

  #link(from: number): number {
    let index = from + "\x1b]8;".length
    let hasAddress = false
    for (; byteAt(index) >= space && byteAt(index) < del; index++) hasAddress ||= byteAt(index) === semicolon
    const end =
      byteAt(index) === bell ? index + 1 : byteAt(index) === esc && byteAt(index + 1) === backslash ? index + 2 : -1
    if (end < 0 || !hasAddress) return -1
    pen.addLink(from, end)
    return end
  }

  #tab(): boolean {
    const { cols, keepTabs, nextTabStop } = this.#layout
    const x = this.#x
    if (this.#under > 0 || (x === 0 && this.#isWrapped) || this.#end > output.length / 2) return false
    if (x < cols) this.#x = nextTabStop(x)
    const length = keepTabs ? Math.min(1, this.#x - x) : this.#x - x
    for (let count = 0; count < length; count++) output[this.#end++] = keepTabs ? tab : space
    // A tab crosses cells and leaves their colour as it was.
    this.#drawing = undefined
    return true
  }

  #return(index: number): void {
    if (this.#x > 0) {
      const covers = this.#x >= this.#under
      this.#shownEnd = covers ? this.#end : -1
      if (covers && !this.#isErased) this.#covering = this.#drawing ?? this.#covering
      this.#under = Math.max(this.#under, this.#x)
      this.#end = this.#lineStart
      this.#x = 0
    }
    // Nearly every return is the first half of a line's end.
    if (byteAt(index + 1) !== lineFeed) this.#drawing = { index, pen: pen.count }
  }

  #eraseRest(): boolean {
    if (this.#x === 0) {
      if (this.#isWrapped) return false
      this.#shownEnd = this.#lineStart
    }
    this.#under = 0
    this.#isErased = true
    this.#erasures++
    this.#covering = this.#drawing ?? this.#covering
    return true
  }

  #endLine(index: number): boolean {
    let end = this.#shownEnd
    if (this.#x > 0 || end < 0) return false
    // A line that was already under way is trimmed once it has been joined to its start.
    if (this.#lines++ > 0 || !this.#start.midLine) while (end > this.#lineStart && output[end - 1] === space) end--
    output[end++] = lineFeed
    this.#lineStart = this.#end = end
    this.#endRow(index, end, 0)
    return true
  }

  /** `x` is where the cursor stands if the next character wraps, or 0 at the end of a line. */
  #endRow(index: number, end: number, x: number): void {
    this.#isWrapped = x > 0
    this.#shownEnd = this.#lineStart
    this.#under = 0
    this.#drawing = this.#covering = undefined
    this.#isErased = false
    // The row that the text starts by wrapping from is not one of its own.
    if (index === 0) return
    this.#rows++
    const rowEnd = this.#rowEnd
    rowEnd.index = index
    rowEnd.pen = pen.count
    rowEnd.end = end
    rowEnd.x = x
  }
}
