// The one file that knows @xterm/headless, and its private fields. The version is pinned, and tests hold each use.
import xterm from "@xterm/headless"
import type { Size } from "../driver/PtyDriver.js"
import { limits } from "../limits.js"
import { head } from "../utf16.js"
import { Colours, type Rgb } from "./colours.js"
import { cursorAt, type Grid, isBlank, placeInText, type Row } from "./Grid.js"
import type { ScreenModes } from "./ScreenView.js"
import { widths } from "./widths.js"

interface Buffer extends Grid {
  readonly scrollTop: number
  readonly scrollBottom: number
}

type CsiHandler = (parameters: { readonly length: number; readonly params: Int32Array }) => boolean

type ColourRequest = { type: 0; index: number } | { type: 1; index: number; color: Rgb } | { type: 2; index?: number }

interface Internals {
  readonly _bufferService: {
    readonly buffers: { readonly normal: Buffer; readonly active: Buffer }
    scroll(eraseAttributes: unknown, isWrapped?: boolean): void
  }
  readonly coreService: { readonly decPrivateModes: { readonly wraparound: boolean } }
  readonly _charsetService: { readonly charset: unknown }
  readonly _inputHandler: {
    readonly _parser: { readonly currentState: number; reset(): void }
    parse(text: string): void
    print(codePoints: Uint32Array, start: number, end: number): void
    onColor(listener: (requests: ReadonlyArray<ColourRequest>) => void): void
    registerCsiHandler(id: { prefix?: string; intermediates?: string; final: string }, handler: CsiHandler): void
  }
}

/** What the emulator tells its screen, in the middle of parsing. */
export interface EmulatorEvents {
  /** A row is about to leave the normal screen for good. `continues`: its line goes on in the next. */
  rowLeaves(row: Row, continues: boolean): void
  /** Text is about to be drawn at the cursor. */
  beforePrint(): void
  /** Text has been drawn on a row of the alternate screen. */
  alternateRowDrawn(row: Row): void
  bracketedPaste(enabled: boolean): void
  /** The payload of an OSC 133. */
  shellMark(payload: string): void
  reply(text: string): void
}

const ground = 0
const bracketedPasteMode = 2004

/** A synchronous terminal emulator with no scrollback: it hands over each row that would have gone there. */
export class Emulator {
  title = ""
  readonly #terminal: xterm.Terminal
  readonly #internals: Internals
  readonly #events: EmulatorEvents

  constructor({ cols, rows }: Size, events: EmulatorEvents) {
    this.#terminal = new xterm.Terminal({
      cols,
      rows,
      scrollback: 0,
      reflowCursorLine: true,
      allowProposedApi: true,
      logLevel: "off",
      windowOptions: { getWinSizeChars: true },
    })
    this.#internals = (this.#terminal as unknown as { _core: Internals })._core
    this.#events = events
    this.#terminal.unicode.register(widths)
    this.#terminal.unicode.activeVersion = widths.version
    this.#watchLeavingRows()
    this.#boundRepeats()
    this.#watchDrawing()
    this.#answerQueries()
  }

  get size(): Size {
    return { cols: this.#terminal.cols, rows: this.#terminal.rows }
  }

  get onAlternate(): boolean {
    return this.#active !== this.#normal
  }

  get modes(): ScreenModes {
    const { applicationCursorKeysMode, bracketedPasteMode } = this.#terminal.modes
    return {
      alternateScreen: this.onAlternate,
      applicationCursorKeys: applicationCursorKeysMode,
      bracketedPaste: bracketedPasteMode,
    }
  }

  /** Whether plain text would now do nothing but print itself, wrap, and scroll the whole normal screen. */
  get isPlain(): boolean {
    const { scrollTop, scrollBottom } = this.#normal
    if (this.#internals._inputHandler._parser.currentState !== ground || this.onAlternate) return false
    if (scrollTop !== 0 || scrollBottom !== this.#terminal.rows - 1 || this.#internals._charsetService.charset)
      return false
    const { insertMode, wraparoundMode } = this.#terminal.modes
    return wraparoundMode && !insertMode
  }

  /** `x` is one past the last column while a wrap is pending. */
  cursor(screen: "normal" | "active"): { readonly x: number; readonly y: number } {
    return screen === "normal" ? this.#normal : this.#active
  }

  rows(screen: "normal" | "active"): Array<Row> {
    const { lines, ybase } = screen === "normal" ? this.#normal : this.#active
    const rows: Array<Row> = []
    for (let y = ybase; y < lines.length; y++) rows.push(lines.get(y))
    return rows
  }

  parse(text: string): void {
    try {
      this.#internals._inputHandler.parse(text)
    } catch {
      // A fault in the emulator may spoil the picture, but must not reach the driver, or the raw output.
      this.#internals._inputHandler._parser.reset()
    }
  }

  /** Resizes with a scrollback for the moment, to catch the rows that the new shape pushes off the top. */
  resize({ cols, rows }: Size): void {
    const terminal = this.#terminal
    const place = placeInText(this.#normal)
    terminal.options.scrollback = terminal.rows * (Math.ceil(terminal.cols / Math.max(1, cols - 1)) + 1)
    terminal.resize(cols, rows)
    const cursor = cursorAt(place, this.#normal, terminal.cols)
    this.#handOver(this.#normal.ybase)
    terminal.options.scrollback = 0
    // Last, since each change of the scrollback also cancels a pending wrap.
    Object.assign(this.#normal, cursor)
  }

  get #normal(): Buffer {
    return this.#internals._bufferService.buffers.normal
  }

  get #active(): Buffer {
    return this.#internals._bufferService.buffers.active
  }

  /** Hands over the top `count` rows. */
  #handOver(count: number, end: number = this.#normal.lines.length): void {
    const { lines } = this.#normal
    for (let y = 0; y < count; y++) this.#events.rowLeaves(lines.get(y), y + 1 < end && lines.get(y + 1).isWrapped)
  }

  #handOverAll(): void {
    const used = this.rows("normal").findLastIndex((row) => !isBlank(row)) + 1
    this.#handOver(used, used)
  }

  /** Sees a control sequence before the emulator acts on it. */
  #before(
    id: { prefix?: string; intermediates?: string; final: string },
    see: (params: Int32Array, length: number) => void,
  ): void {
    this.#internals._inputHandler.registerCsiHandler(id, ({ params, length }) => {
      see(params, length)
      return false
    })
  }

  /** The emulator's own scroll event comes too late, and misses most of the ways in which a row can go. */
  #watchLeavingRows(): void {
    const service = this.#internals._bufferService
    const scroll = service.scroll.bind(service)
    const scrollsIntoHistory = (): boolean => !this.onAlternate && this.#normal.scrollTop === 0
    service.scroll = (eraseAttributes, isWrapped = false) => {
      const { lines, scrollBottom } = this.#normal
      if (scrollsIntoHistory())
        this.#events.rowLeaves(lines.get(0), scrollBottom === 0 ? isWrapped : lines.get(1).isWrapped)
      scroll(eraseAttributes, isWrapped)
    }
    this.#before({ final: "S" }, ([count]) => {
      const height = this.#normal.scrollBottom + 1
      if (scrollsIntoHistory()) this.#handOver(Math.min(count || 1, height), height)
    })
    for (const prefix of ["", "?"])
      this.#before({ prefix, final: "J" }, ([extent]) => {
        const { x, y } = this.#normal
        if (!this.onAlternate && (extent === 2 || (extent === 0 && x === 0 && y === 0))) this.#handOverAll()
      })
    this.#terminal.parser.registerEscHandler({ final: "c" }, () => {
      this.#handOverAll()
      return false
    })
  }

  /** The emulator loops once for each repeat, and a count can be two thousand million. */
  #boundRepeats(): void {
    const bound = (finals: string, most: () => number): void => {
      for (const final of finals)
        this.#before({ final }, (params) => {
          params[0] = Math.min(params[0] ?? 0, most())
        })
    }
    bound("STLM", () => this.#terminal.rows)
    bound("IZ", () => this.#terminal.cols)
    bound("b", () => limits.size)
  }

  #watchDrawing(): void {
    const handler = this.#internals._inputHandler
    const printRun = handler.print.bind(handler)
    // With wrapping off, a run that overwrites half of a wide character mends it only if a chunk happens to start there.
    const print: typeof printRun = (codePoints, start, end) => {
      if (this.#internals.coreService.decPrivateModes.wraparound) printRun(codePoints, start, end)
      else for (let index = start; index < end; index++) printRun(codePoints, index, index + 1)
    }
    handler.print = (codePoints, start, end) => {
      if (!this.onAlternate) {
        this.#events.beforePrint()
        return print(codePoints, start, end)
      }
      const buffer = this.#active
      const first = buffer.lines.get(buffer.y)
      print(codePoints, start, end)
      for (let y = buffer.y; y >= 0; y--) {
        const row = buffer.lines.get(y)
        this.#events.alternateRowDrawn(row)
        if (row === first || !row.isWrapped) break
      }
    }
    for (const final of "hl")
      this.#before({ prefix: "?", final }, (params, length) => {
        if (params.subarray(0, length).includes(bracketedPasteMode)) this.#events.bracketedPaste(final === "h")
      })
    this.#terminal.onTitleChange((title) => {
      this.title = head(title, limits.label)
    })
    // Nothing shows links here, and the emulator would keep each one.
    this.#terminal.parser.registerOscHandler(8, () => true)
    this.#terminal.parser.registerOscHandler(133, (payload) => {
      this.#events.shellMark(payload)
      return true
    })
  }

  #answerQueries(): void {
    const colours = new Colours()
    this.#terminal.onData((text) => this.#events.reply(text))
    this.#internals._inputHandler.onColor((requests) => {
      for (const request of requests) {
        if (request.type === 0) this.#events.reply(colours.report(request.index))
        else if (request.type === 1) colours.set(request.index, request.color)
        else colours.restore(request.index)
      }
    })
  }
}
