import { limits } from "../../limits.js"
import { trimBlanks } from "../../lines/Block.js"
import { widthOf } from "../widths.js"
import { PenChanges } from "./PenChanges.js"

/** What a scan must know of the terminal. */
export interface Layout {
  readonly cols: number
  readonly keepTabs: boolean
  nextTabStop(x: number): number
}

/** Where the cursor is when a text starts. */
export interface Start {
  readonly x: number
  /** The text goes on with a line that has wrapped, or that its first character will wrap. */
  readonly midLine: boolean
}

/** Output that fills whole rows, and all that is left of it once they have scrolled off. */
export interface Passage {
  readonly output: string
  readonly start: Start
  readonly rows: number
  /** Its lines, each ended by a newline, and then the start of one that goes on. */
  readonly text: string
  readonly lines: number
  /** Sequences that leave the pen as the output does. */
  readonly pen: string
}

export interface Scanned {
  readonly passage: Passage | undefined
  /** Output that draws the same unfinished row as what followed the passage, and where it starts. */
  readonly rest: string
  readonly restStart: Start
}

const [bell, tab, lineFeed, carriageReturn, shiftIn, esc] = [0x07, 0x09, 0x0a, 0x0d, 0x0f, 0x1b]
const [space, bracket, eraseInLine, toColumn, attributes] = [0x20, 0x5b, 0x4b, 0x47, 0x6d]
const byteOrderMark = 0xfeff

const link = /\x1b\]8;[ -:<-~]*;[ -~]+(?:\x07|\x1b\\)|\x1b\]8;;(?:\x07|\x1b\\)/y
const returns = /\r|\x1b\[1?G/y
/** The start of a sequence that a scan may yet take, cut short by the end of the text. */
const cutShort = /\x1b(?:\(|\[[\d;:]*|\[2K(?:\x1b(?:\[1?)?)?|\](?:8(?:;[ -~]*\x1b?)?)?)?$/y

/** Where a sticky pattern's match at `index` ends, or -1. */
const endOfMatch = (pattern: RegExp, text: string, index: number): number => {
  pattern.lastIndex = index
  return pattern.test(text) ? pattern.lastIndex : -1
}

const pen = new PenChanges()

/**
 * Works out, with no emulator, the lines that a log prints: text, tabs, colours, links, and rows that are redrawn
 * from their start. Undefined if the text holds anything else.
 */
export const scan = (text: string, start: Start, layout: Layout): Scanned | undefined =>
  new Scan(text, start, layout).run()

class Scan {
  readonly #text: string
  readonly #start: Start
  readonly #layout: Layout
  #x: number
  #isWrapped: boolean
  /** What has been printed of this line since the cursor last returned, and whether that ends in a blank. */
  #line = ""
  /** What the row showed when the cursor returned to its start. Undefined if that was a mix of two drawings. */
  #shown: string | undefined = ""
  /** How many cells of the row still hold an earlier drawing. */
  #under = 0
  #lines = ""
  #lineCount = 0
  #rows = 0
  /** Where the last whole row ends: in the text, in the pen's changes, and in its line. */
  #rowEnd = 0
  #rowEndPen = 0
  #rowEndLine = ""
  #rowEndX = 0
  /** Where the row's latest drawing starts, if it has been redrawn; and the same for the last that hid all before it. */
  #drawing: Place | undefined
  #covering: Place | undefined
  /** An erasure has coloured the whole row, which only another can cover. */
  #isErased = false

  constructor(text: string, start: Start, layout: Layout) {
    this.#text = text
    this.#start = start
    this.#layout = layout
    this.#x = start.x
    this.#isWrapped = start.midLine
    pen.count = 0
  }

  run(): Scanned | undefined {
    const text = this.#text
    for (let index = 0; index < text.length; ) {
      const code = text.charCodeAt(index)
      const next =
        code >= space ? this.#print(index) : code === esc ? this.#sequence(index) : this.#control(code, index)
      if (next >= 0) index = next
      else if (endOfMatch(cutShort, text, index) < 0) return undefined
      else break
    }
    const covering = this.#covering
    const rest = covering ? pen.summary(text, covering.pen) + text.slice(covering.index) : text.slice(this.#rowEnd)
    if (this.#rows === 0) return { passage: undefined, rest, restStart: this.#start }
    const passage = {
      output: text.slice(0, this.#rowEnd),
      start: this.#start,
      rows: this.#rows,
      text: this.#lines + this.#rowEndLine,
      lines: this.#lineCount,
      pen: pen.summary(text, this.#rowEndPen),
    }
    return { passage, rest, restStart: { x: this.#rowEndX, midLine: this.#rowEndX > 0 } }
  }

  // Each of these takes what starts at an index, and gives the index after it, or -1 if a scan cannot take it.

  #print(from: number): number {
    const text = this.#text
    const { cols } = this.#layout
    let x = this.#x
    if (x === 0 && this.#isWrapped) return -1
    let index = from
    let marks: number = limits.marks
    for (; index < text.length; index++) {
      let code = text.charCodeAt(index)
      let width = 1
      if (code < space) break
      if (code >= 0x7f) {
        if (code < 0xa0 || code === byteOrderMark) return -1
        code = text.codePointAt(index) as number
        width = widthOf(code)
      }
      if (width > 0) marks = 0
      else if (++marks > limits.marks) return -1
      if (x + width > cols) {
        this.#endRow(index, this.#line + text.slice(from, index), x)
        x = 0
      }
      x += width
      if (code > 0xffff) index++
    }
    this.#x = x
    this.#line += text.slice(from, index)
    return index
  }

  #control(code: number, index: number): number {
    if (code === carriageReturn) this.#return(index)
    else if (code === lineFeed) return this.#endLine(index + 1)
    else if (code === tab) return this.#tab() ? index + 1 : -1
    else if (code !== bell && code !== shiftIn) return -1
    return index + 1
  }

  #sequence(from: number): number {
    const text = this.#text
    if (text.charCodeAt(from + 1) !== bracket) {
      if (text.startsWith("(B", from + 1)) return from + 3
      const end = endOfMatch(link, text, from)
      return end >= 0 && pen.addLink(from, end) ? end : -1
    }
    let final = from + 2
    while (final < text.length && text.charCodeAt(final) >= 0x30 && text.charCodeAt(final) <= 0x3b) final++
    const end = final + 1
    const code = final < text.length ? text.charCodeAt(final) : 0
    if (code === attributes) return pen.addAttributes(text, from + 2, final) ? end : -1
    const parameter = text.slice(from + 2, final)
    if (code === toColumn && (parameter === "" || parameter === "1")) this.#return(from)
    else if (code !== eraseInLine) return -1
    else if (parameter === "" || parameter === "0") return this.#eraseRest() ? end : -1
    else if (parameter !== "2" || (this.#x > 0 && endOfMatch(returns, text, end) < 0)) return -1
    else {
      if (this.#x > 0) this.#return(from)
      return this.#eraseRest() ? end : -1
    }
    return end
  }

  #tab(): boolean {
    const { cols, keepTabs, nextTabStop } = this.#layout
    const x = this.#x
    if (this.#under > 0 || (x === 0 && this.#isWrapped)) return false
    if (x < cols) this.#x = nextTabStop(x)
    if (this.#x > x) this.#line += keepTabs ? "\t" : " ".repeat(this.#x - x)
    // A tab crosses cells and leaves their colour as it was.
    this.#drawing = undefined
    return true
  }

  #return(index: number): void {
    if (this.#x > 0) {
      const covers = this.#x >= this.#under
      this.#shown = covers ? this.#line : undefined
      if (covers && !this.#isErased) this.#covering = this.#drawing ?? this.#covering
      this.#under = Math.max(this.#under, this.#x)
      this.#line = ""
      this.#x = 0
    }
    // Nearly every return is the first half of a line's end.
    if (this.#text.charCodeAt(index + 1) !== lineFeed) this.#drawing = { index, pen: pen.count }
  }

  #eraseRest(): boolean {
    if (this.#x === 0) {
      if (this.#isWrapped) return false
      this.#shown = ""
    }
    this.#under = 0
    this.#isErased = true
    this.#covering = this.#drawing ?? this.#covering
    return true
  }

  #endLine(end: number): number {
    const shown = this.#shown
    if (this.#x > 0 || shown === undefined || shown.length > limits.line) return -1
    // The line that was already under way is trimmed once it has been joined to its start.
    this.#lines += `${this.#lineCount++ === 0 && this.#start.midLine ? shown : trimBlanks(shown)}\n`
    this.#endRow(end, "", 0)
    return end
  }

  /** `x` is where the cursor stands if the next character wraps, or 0 at the end of a line. */
  #endRow(index: number, line: string, x: number): void {
    this.#isWrapped = x > 0
    this.#shown = ""
    this.#under = 0
    this.#drawing = this.#covering = undefined
    this.#isErased = false
    // The row that the text starts by wrapping from is not one of its own.
    if (index === 0) return
    this.#rows++
    this.#rowEnd = index
    this.#rowEndPen = pen.count
    this.#rowEndLine = line
    this.#rowEndX = x
  }
}

interface Place {
  readonly index: number
  /** How many of the pen's changes come before it. */
  readonly pen: number
}
