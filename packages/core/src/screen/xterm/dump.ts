import { cellsOf } from "../widths.js"
import { selection } from "./charsets.js"
import { type Buffer, cellWords, fgFlags, underlineOf, type Xterm } from "./internals.js"
import type { KeyModes } from "./KeyModes.js"
import type { Links } from "./Links.js"
import { defaultPen, PenSequences } from "./Pen.js"
import { spansOf } from "./spans.js"

/** All that holds a terminal's state. */
export interface State {
  readonly terminal: Xterm
  readonly links: Links
  readonly keys: KeyModes
}

const charsetShifts = ["", "\x0e", "\x1bn", "\x1bo"]

const mouseModes = { NONE: 0, X10: 9, VT200: 1000, DRAG: 1002, ANY: 1003 }
const mouseEncodings = { DEFAULT: 0, SGR: 1006, SGR_PIXELS: 1016 }
const blinkingCursors = { block: 1, underline: 3, bar: 5 }
const tabWidth = 8

const moveTo = (x: number, y: number): string => `\x1b[${y + 1};${x + 1}H`
const toColumn = (x: number): string => `\x1b[${x + 1}G`

/** Keeps a terminal out of the few states that no sequences could bring another to. */
export const keepDumpable = ({ _inputHandler: handler, _charsetService: charsets }: Xterm): void => {
  // It restores the character set in use but not its slot, and the underline's flag but not its style.
  const restoreCursor = handler.restoreCursor.bind(handler)
  handler.restoreCursor = () => {
    restoreCursor()
    charsets._charsets[charsets.glevel] = charsets.charset
    const pen = handler._curAttrData
    pen.extended = pen.extended.clone()
    pen.extended.underlineStyle = pen.fg & fgFlags.underline ? underlineOf(pen.extended) || 1 : 0
    pen.updateExtended()
    return true
  }
}

/** Sequences that bring a fresh terminal of the same size to the same state, from the start of any empty row. */
export const dump = (state: State, carried: string): string => new Dumper(state).all(carried)

/** Each part is written while the modes that would get in its way are still unset, so the order matters. */
class Dumper {
  readonly #state: State
  readonly #terminal: Xterm
  readonly #pens = new PenSequences()

  constructor(state: State) {
    this.#state = state
    this.#terminal = state.terminal
  }

  all(carried: string): string {
    const { normal, alt, active } = this.#terminal._bufferService.buffers
    const { keys } = this.#state
    let text = this.#carried(normal, carried) + this.#screen(normal) + keys.dumpStack("normal")
    if (active === normal) {
      // The alternate screen keeps these from one use to the next.
      const kept = (hasSaved(alt) ? this.#save(alt, "\x1b7") : "") + keys.dumpStack("alternate")
      if (kept !== "") text += `\x1b[?47h${kept}\x1b[?47l`
    } else {
      text += `${this.#save(normal, "\x1b[?1049h")}\x1b[2J\x1b[H`
      text += this.#screen(alt) + keys.dumpStack("alternate")
    }
    if (hasSaved(active)) text += this.#save(active, "\x1b7")
    return text + this.#cursor(active) + this.#pen() + this.#modes()
  }

  /** Prints the part of the top row's line that has scrolled off, and wraps into that row. */
  #carried({ lines }: Buffer, carried: string): string {
    if (carried === "" || !lines.get(0).isWrapped) return ""
    const { cols } = this.#terminal
    const text = carried.replaceAll("\t", " ")
    let x = 0
    for (const [, cells] of cellsOf(text)) x = x + cells > cols ? cells : x + cells
    return text + (x === cols ? " " : this.#wrap())
  }

  /** Only printing past the last column marks a row as wrapped. */
  #wrap(): string {
    return `${toColumn(this.#terminal.cols - 1)}  `
  }

  #screen(buffer: Buffer): string {
    const { cols, rows } = this.#terminal
    const { lines, scrollTop, scrollBottom } = buffer
    let text = ""
    // First the rows alone, which scrolls off whatever was printed before, and then their cells.
    for (let y = 1; y < rows; y++) text += lines.get(y).isWrapped ? this.#wrap() : "\r\n"
    for (let y = 0; y < rows; y++) {
      const hasBlanks = lines.get(y).isWrapped || (y + 1 < rows && lines.get(y + 1).isWrapped)
      const row = (hasBlanks ? `${this.#pens.to(defaultPen)}\x1b[${cols}X` : "") + this.#cells(buffer, y)
      if (row !== "") text += moveTo(0, y) + row
    }
    const region = scrollTop === 0 && scrollBottom === rows - 1 ? "" : `\x1b[${scrollTop + 1};${scrollBottom + 1}r`
    return text + this.#pens.to(defaultPen) + this.#tabStops(buffer) + region
  }

  #cells({ lines }: Buffer, y: number): string {
    let text = ""
    let x = 0
    for (const span of spansOf(lines.get(y), this.#state.links)) {
      if (span.isErased && span.pen.bg === 0) continue
      if (span.column !== x || span.standsAlone) text += toColumn(span.column)
      text += this.#pens.to(span.pen) + (span.isErased ? `\x1b[${span.width}X` : span.text)
      x = span.isErased ? span.column : span.column + span.width
    }
    return text
  }

  #tabStops({ tabs }: Buffer): string {
    const columns = Array.from({ length: this.#terminal.cols - 1 }, (_, index) => index + 1)
    if (columns.every((x) => (tabs[x] === true) === (x % tabWidth === 0))) return ""
    return `\x1b[3g${columns.map((x) => (tabs[x] ? `${toColumn(x)}\x1bH` : "")).join("")}`
  }

  /** `how` is a sequence that saves the cursor. */
  #save({ savedX, savedY, savedCurAttrData: { fg, bg }, savedCharset }: Buffer, how: string): string {
    const inCharset = savedCharset === undefined ? how : selection(0, savedCharset) + how + selection(0, undefined)
    return moveTo(savedX, savedY) + this.#pens.to({ fg, bg }) + inCharset + this.#pens.to(defaultPen)
  }

  #cursor({ x, y, lines, scrollTop }: Buffer): string {
    const { cols, coreService } = this.#terminal
    const { origin } = coreService.decPrivateModes
    const at = (column: number): string =>
      origin ? `\x1b[?6h${moveTo(column, Math.max(0, y - scrollTop))}` : moveTo(column, y)
    if (x < cols) return at(x)
    // A wrap is pending, which only printing the last cell again brings about.
    const line = lines.get(y)
    const isSecondHalf = line._data[(cols - 1) * cellWords] === 0
    const spans = spansOf(line, this.#state.links, cols, cols - (isSecondHalf ? 2 : 1))
    return spans.map((span) => at(span.column) + this.#pens.to(span.pen) + span.text).join("")
  }

  #pen(): string {
    const { _inputHandler: handler, _charsetService: charsets } = this.#terminal
    const { fg, bg, extended } = handler._curAttrData
    const slots = charsets._charsets.map((charset, slot) => (charset === undefined ? "" : selection(slot, charset)))
    const link = this.#state.links.addressOf(extended.urlId)
    return this.#pens.to({ fg, bg, extended, link }) + slots.join("") + charsetShifts[charsets.glevel]
  }

  #modes(): string {
    const { coreService, coreMouseService, options } = this.#terminal
    const modes = coreService.decPrivateModes
    const { modifyOtherKeys } = this.#state.keys
    const privateModes = [
      modes.applicationCursorKeys && 1,
      options.cursorBlink && 12,
      modes.reverseWraparound && 45,
      mouseModes[coreMouseService.activeProtocol],
      modes.sendFocus && 1004,
      mouseEncodings[coreMouseService.activeEncoding],
      modes.bracketedPasteMode && 2004,
      modes.synchronizedOutput && 2026,
    ]
    const others = [
      coreService.modes.insertMode && "\x1b[4h",
      options.convertEol && "\x1b[20h",
      !modes.wraparound && "\x1b[?7l",
      coreService.isCursorHidden && "\x1b[?25l",
      modes.applicationKeypad && "\x1b=",
      modes.cursorStyle && `\x1b[${blinkingCursors[modes.cursorStyle] + (modes.cursorBlink ? 0 : 1)} q`,
      modifyOtherKeys > 0 && `\x1b[>4;${modifyOtherKeys}m`,
    ]
    return [...others, ...privateModes.map((mode) => mode && `\x1b[?${mode}h`)].filter(Boolean).join("")
  }
}

const hasSaved = ({ savedX, savedY, savedCurAttrData: { fg, bg }, savedCharset }: Buffer): boolean =>
  savedX !== 0 || savedY !== 0 || fg !== 0 || bg !== 0 || savedCharset !== undefined
