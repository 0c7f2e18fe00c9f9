import type { Size } from "../../driver/PtyDriver.js"
import { limits } from "../../limits.js"
import { encodeUtf8Into } from "../../runtime.js"
import { head } from "../../utf16.js"
import { Colours, type DefaultColours } from "../colours.js"
import type { BypassableEmulator, Dump, EmulatorEvents, Modes, Rows } from "../Emulator.js"
import type { Theme } from "../StyledScreen.js"
import { marksIn } from "../widths.js"
import { BufferRows } from "./BufferRows.js"
import { copyBlankRows } from "./blankRows.js"
import { selectCharsets } from "./charsets.js"
import { dump, keepDumpable } from "./dump.js"
import { InterruptedLine } from "./InterruptedLine.js"
import { type Buffer, beforeSequence, type Line, openTerminal, trimTerminal, type Xterm } from "./internals.js"
import { KeyModes } from "./KeyModes.js"
import { LeavingRows } from "./LeavingRows.js"
import { Links } from "./Links.js"
import { quickPrint } from "./print.js"
import { answerQueries } from "./queries.js"
import { rewrap } from "./rewrap.js"
import { markTabs } from "./tabs.js"
import { WholeSequences } from "./WholeSequences.js"

/** A few characters can cost as much as redrawing every cell, so a write takes about this many, divided by the cells. */
const cellsPerWrite = 2_000_000
const writeLength = { least: 8, most: 1_024 }

/** A cell with more is no letter, and is not repeated. */
const maxRepeatedMarks = 3

const bracketedPasteMode = 2004
const mouseModes = { NONE: "none", X10: "press", VT200: "click", DRAG: "drag", ANY: "move" } as const
const mouseEncodings = { DEFAULT: "default", SGR: "sgr", SGR_PIXELS: "sgrPixels" } as const

/** A write, after the sequence that was held back. */
const maxParsed = limits.sequence + 1 + writeLength.most

/** The terminal decodes bytes three times as fast as it does a string, which more than pays for the encoding. */
const utf8 = new Uint8Array(3 * maxParsed)

/** All the terminals decode into one array. It is taken while in use, as an answer may make another terminal write. */
let spareCodePoints: Uint32Array | undefined

/** The emulator, on @xterm/headless. */
export class XtermEmulator implements BypassableEmulator {
  title = ""
  readonly #terminal: Xterm
  readonly #events: EmulatorEvents
  readonly #normal: Buffer
  readonly #rows: { readonly normal: Rows; readonly alternate: Rows }
  readonly #sequences: WholeSequences
  readonly #leaving: LeavingRows
  readonly #keys: KeyModes
  readonly #colours: Colours
  readonly #links = new Links()
  #interrupted: InterruptedLine | undefined
  /** Rows of the alternate screen that have been drawn on. Undefined while all count as new. */
  #drawnRows: WeakSet<Line> | undefined

  constructor(size: Size, events: EmulatorEvents, colours?: DefaultColours) {
    this.#colours = new Colours(colours)
    const terminal = openTerminal(size)
    const { normal, alt } = terminal._bufferService.buffers
    this.#terminal = terminal
    this.#events = events
    this.#normal = normal
    this.#rows = { normal: new BufferRows(normal, this.#links), alternate: new BufferRows(alt, this.#links) }
    this.#sequences = new WholeSequences(terminal._inputHandler._parser)
    this.#leaving = new LeavingRows(terminal, this.#rows.normal, events)
    this.#keys = new KeyModes(
      {
        before: (id, see) => beforeSequence(terminal, id, see),
        isAlternate: () => terminal._bufferService.buffers.active !== terminal._bufferService.buffers.normal,
      },
      events.reply,
    )
    terminal._bufferService.reset = () => this.#reset()
    answerQueries(terminal, this.#colours, events.reply)
    markTabs(terminal)
    copyBlankRows(terminal)
    this.#links.follow(terminal)
    selectCharsets(terminal)
    keepDumpable(terminal)
    this.#boundRepeats()
    this.#watchPrinting()
    this.#watchAddressing()
    this.#watchMarks()
    trimTerminal(terminal)
  }

  get size(): Size {
    return { cols: this.#terminal.cols, rows: this.#terminal.rows }
  }

  get modes(): Modes {
    const { coreService, coreMouseService } = this.#terminal
    const modes = coreService.decPrivateModes
    return {
      alternateScreen: this.#onAlternate,
      applicationCursorKeys: modes.applicationCursorKeys,
      bracketedPaste: modes.bracketedPasteMode,
      cursorVisible: !coreService.isCursorHidden,
      frameOpen: modes.synchronizedOutput,
      applicationKeypad: modes.applicationKeypad,
      focusEvents: modes.sendFocus,
      mouse: mouseModes[coreMouseService.activeProtocol],
      mouseEncoding: mouseEncodings[coreMouseService.activeEncoding],
      kittyKeys: this.#keys.kittyFlags,
      modifyOtherKeys: this.#keys.modifyOtherKeys,
    }
  }

  get theme(): Theme {
    return this.#colours.theme
  }

  get isPlain(): boolean {
    const { coreService, _charsetService: charsets, rows } = this.#terminal
    if (this.#sequences.waiting > 0 || this.#onAlternate || this.#interrupted !== undefined) return false
    if (this.#normal.scrollTop !== 0 || this.#normal.scrollBottom !== rows - 1) return false
    if (charsets.charset !== undefined || charsets.glevel !== 0) return false
    return coreService.decPrivateModes.wraparound && !coreService.modes.insertMode
  }

  write(text: string): number {
    const { cols, rows } = this.#terminal
    const affordable = Math.floor(cellsPerWrite / (cols * rows))
    const taken = head(text, Math.max(writeLength.least, Math.min(affordable, writeLength.most)))
    const whole = this.#sequences.take(taken)
    if (this.#interrupted === undefined) this.#parse(whole)
    else if (!this.#interrupted.draw(whole, (part) => this.#parse(part))) this.#interrupted = undefined
    return taken.length
  }

  resize(size: Size): void {
    if (size.cols === this.#terminal.cols && size.rows === this.#terminal.rows) return
    const line = this.#onAlternate ? undefined : InterruptedLine.at(this.#normal, this.#interrupted)
    rewrap(this.#terminal, size, (continues) => this.#leaving.handOver(1, continues))
    this.#interrupted = line?.isAtRisk ? line : undefined
  }

  rows(screen: "normal" | "active"): Rows {
    return screen === "active" && this.#onAlternate ? this.#rows.alternate : this.#rows.normal
  }

  dump(carried: string): Dump {
    const title = this.title === "" ? "" : `\x1b]2;${this.title}\x1b\\`
    const screens = dump({ terminal: this.#terminal, links: this.#links, keys: this.#keys }, carried)
    return { text: title + this.#colours.dump() + screens, waiting: this.#sequences.waiting }
  }

  close(): void {
    this.#leaving.handOver(Math.max(this.#leaving.used, this.#normal.y), false)
  }

  forgetDrawnRows(): void {
    this.#drawnRows = new WeakSet()
  }

  isNewRow(y: number): boolean {
    return this.#drawnRows?.has(this.#terminal._bufferService.buffers.active.lines.get(y)) ?? true
  }

  nextTabStop(x: number): number {
    return this.#normal.nextStop(x)
  }

  scrollAway(midLine: boolean): void {
    const { x, y, lines } = this.#normal
    this.#leaving.handOver(x > 0 ? y + 1 : y, midLine)
    this.#leaving.empty()
    lines.get(0).isWrapped = midLine
  }

  get #onAlternate(): boolean {
    return this.#terminal._bufferService.buffers.active !== this.#normal
  }

  #parse(text: string): void {
    const { _parser: parser, _utf8Decoder: decoder } = this.#terminal._inputHandler
    const codePoints = spareCodePoints ?? new Uint32Array(maxParsed)
    spareCodePoints = undefined
    try {
      parser.parse(codePoints, decoder.decode(utf8.subarray(0, encodeUtf8Into(text, utf8).written), codePoints))
    } catch (cause) {
      // A fault in the terminal may spoil the picture, but must not reach the driver, or the raw output.
      parser.reset()
      this.#events.fault?.(cause)
    }
    spareCodePoints = codePoints
  }

  /** The screens' part in `ESC c`. The terminal would make every row anew, and would forget some modes. */
  #reset(): void {
    const { _bufferService: service, coreService, options, rows } = this.#terminal
    service.buffers.activateNormalBuffer()
    this.#leaving.handOver(this.#leaving.used, false)
    this.#leaving.empty()
    this.#events.scrollbackErased?.()
    for (const buffer of [this.#normal, service.buffers.alt]) {
      Object.assign(buffer, { scrollTop: 0, scrollBottom: rows - 1, savedX: 0, savedY: 0, savedCharset: undefined })
      Object.assign(buffer.savedCurAttrData, { fg: 0, bg: 0 })
      buffer.setupTabStops()
    }
    coreService.isCursorHidden = options.convertEol = options.cursorBlink = false
    this.#keys.reset()
  }

  /** The terminal loops once for each repeat, and a count can be two thousand million. */
  #boundRepeats(): void {
    const bound = (finals: string, most: () => number): void => {
      for (const final of finals)
        beforeSequence(this.#terminal, { final }, (params) => {
          params[0] = Math.min(params[0] ?? 0, most())
        })
    }
    bound("ST", () => this.#terminal.rows)
    bound("IZ", () => this.#terminal.cols)
    bound("b", () => limits.size)
    const parser = this.#terminal._inputHandler._parser
    parser.registerCsiHandler({ final: "b" }, () => marksIn(parser.precedingJoinState) > maxRepeatedMarks)
  }

  #watchPrinting(): void {
    const print = quickPrint(this.#terminal)
    const { buffers } = this.#terminal._bufferService
    this.#terminal._inputHandler.print = (codePoints, start, end) => {
      const buffer = buffers.active
      if (buffer === this.#normal) this.#events.beforePrint(this.#rows.normal)
      const first = buffer.lines.get(buffer.y)
      print(codePoints, start, end)
      if (buffer === this.#normal || this.#drawnRows === undefined) return
      for (let y = buffer.y; y >= 0; y--) {
        const line = buffer.lines.get(y)
        this.#drawnRows.add(line)
        if (line === first || !line.isWrapped) break
      }
    }
  }

  #watchAddressing(): void {
    const tell = ([row]: Int32Array): void => {
      if (!this.#onAlternate) this.#events.rowAddressed(Math.min(row || 1, this.#terminal.rows) - 1)
    }
    for (const final of "Hfd") beforeSequence(this.#terminal, { final }, tell)
  }

  #watchMarks(): void {
    const terminal = this.#terminal
    const handler = terminal._inputHandler
    const rows = this.#rows.normal
    for (const final of "hl")
      beforeSequence(terminal, { prefix: "?", final }, (params, length) => {
        if (params.subarray(0, length).includes(bracketedPasteMode)) this.#events.bracketedPaste(final === "h", rows)
      })
    for (const id of [133, 633])
      terminal.registerOscHandler(id, (payload) => {
        this.#events.shellMark(payload, rows)
        return true
      })
    handler.setTitle = (title) => {
      this.title = head(title, limits.label)
      return true
    }
    handler.setIconName = () => true
  }
}
