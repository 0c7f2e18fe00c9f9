// Every private part of @xterm/headless that this folder uses. The version is pinned, and tests hold each use.
import xterm from "@xterm/headless"
import type { Size } from "../../driver/PtyDriver.js"
import type { Rgb } from "../colours.js"
import { widths } from "../widths.js"

/** A cell is three words of its line: content, foreground and background. */
export const cellWords = 3

/** The bits of a cell's first word. */
export const content = { codePoint: 0x1fffff, isCombined: 0x200000, hasText: 0x3fffff, widthShift: 22 } as const

/** The content of a cell in which nothing is printed. */
export const emptyCell = 1 << content.widthShift

/** The low bits of a foreground word, a background word and `Extended._ext`: a kind of colour, and its value. */
export const colour = { kind: 0x3000000, of16: 0x1000000, of256: 0x2000000, rgb: 0x3000000, value: 0xffffff } as const

export const fgFlags = {
  inverse: 1 << 26,
  bold: 1 << 27,
  underline: 1 << 28,
  blink: 1 << 29,
  hidden: 1 << 30,
  strike: 1 << 31,
} as const

/** `extended`: the cell has `Extended` attributes too. */
export const bgFlags = {
  italic: 1 << 26,
  dim: 1 << 27,
  extended: 1 << 28,
  protected: 1 << 29,
  overline: 1 << 30,
} as const

/** The underline's style, as SGR 4 numbers them. */
export const underlineOf = (extended: Extended | undefined): number => ((extended?._ext ?? 0) >> 26) & 7

export interface Extended {
  /** The underline's style and colour. */
  readonly _ext: number
  underlineStyle: number
  urlId: number
  clone(): Extended
}

export interface Attributes {
  fg: number
  bg: number
  extended: Extended
  updateExtended(): void
}

/** One row. It keeps its identity as it moves up or down the screen. */
export interface Line {
  readonly _data: Uint32Array
  /** The text of each cell that has combining marks, by column. */
  readonly _combined: Record<number, string>
  readonly _extendedAttrs: Record<number, Extended | undefined>
  readonly length: number
  isWrapped: boolean
  getTrimmedLength(): number
  copyFrom(line: Line): void
  clone(): Line
  /** Only ever to fewer cells, as more would need something to fill them with. */
  resize(cols: number): void
}

export type Charset = object | undefined

export interface Buffer {
  x: number
  y: number
  scrollTop: number
  scrollBottom: number
  savedX: number
  savedY: number
  savedCharset: Charset
  readonly savedCurAttrData: Attributes
  readonly tabs: Readonly<Record<number, boolean | undefined>>
  readonly lines: {
    length: number
    maxLength: number
    get(index: number): Line
    set(index: number, line: Line): void
    recycle(): Line
  }
  nextStop(x: number): number
  setupTabStops(): void
  fillViewportRows(): void
  getBlankLine(attributes?: Attributes): Line
}

export interface Parameters {
  readonly length: number
  readonly params: Int32Array
}

export interface SequenceId {
  readonly prefix?: string
  readonly final: string
}

export interface Parser {
  /** The next state is the low four bits of `table[state << 8 | character]`. */
  readonly _transitions: { readonly table: Uint8Array }
  /** The last character's properties, as `widths` gave them, or 0 if something else came after it. */
  precedingJoinState: number
  /** Lists of handlers, by a sequence's last characters as the bytes of a number. */
  _escHandlers: Record<string, Array<unknown>>
  readonly _csiHandlers: Record<string, Array<unknown>>
  setEscHandlerFallback(handler: (id: number) => void): void
  parse(codePoints: Uint32Array, length: number): void
  reset(): void
  /** The newest handler is asked first, and the others only if it returns false. */
  registerCsiHandler(id: SequenceId, handler: (parameters: Parameters) => boolean): void
}

type ColourRequest = { type: 0; index: number } | { type: 1; index: number; color: Rgb } | { type: 2; index?: number }

/** The parser looks up each of these methods when it needs it, so they can be replaced. */
export interface InputHandler {
  readonly _parser: Parser
  readonly _curAttrData: Attributes
  /** `end` is the lowest row that anything has touched. Only `parse`, which we go round, would clear it. */
  readonly _dirtyRowTracker: { end: number; markDirty(y: number): void }
  readonly _utf8Decoder: { decode(bytes: Uint8Array, codePoints: Uint32Array): number }
  _parseBuffer: Uint32Array | undefined
  print(codePoints: Uint32Array, start: number, end: number): void
  /** What an erased cell is given: the pen's background, and nothing else. */
  _eraseAttrData(): Attributes
  _resetBufferLine(y: number, sparesProtected?: boolean): void
  _restrictCursor(): void
  insertLines(parameters: Parameters): boolean
  deleteLines(parameters: Parameters): boolean
  tab(): boolean
  restoreCursor(): boolean
  selectCharset(slotAndName: string): boolean
  setTitle(title: string): boolean
  setIconName(name: string): boolean
  setHyperlink(payload: string): boolean
  onColor(listener: (requests: ReadonlyArray<ColourRequest>) => void): void
}

export interface Xterm {
  readonly cols: number
  readonly rows: number
  readonly options: { convertEol: boolean; cursorBlink: boolean }
  readonly _inputHandler: InputHandler
  readonly _bufferService: {
    readonly buffers: { readonly normal: Buffer; readonly alt: Buffer; active: Buffer; activateNormalBuffer(): void }
    scroll(eraseAttributes: Attributes, isWrapped?: boolean): void
    reset(): void
  }
  readonly _charsetService: { charset: Charset; readonly glevel: number; readonly _charsets: Array<Charset> }
  readonly coreService: {
    isCursorHidden: boolean
    readonly modes: { readonly insertMode: boolean }
    readonly decPrivateModes: {
      readonly applicationCursorKeys: boolean
      readonly applicationKeypad: boolean
      readonly bracketedPasteMode: boolean
      readonly cursorBlink: boolean | undefined
      readonly cursorStyle: "block" | "underline" | "bar" | undefined
      readonly origin: boolean
      readonly reverseWraparound: boolean
      readonly sendFocus: boolean
      readonly synchronizedOutput: boolean
      readonly wraparound: boolean
    }
    triggerDataEvent(text: string): void
  }
  readonly coreMouseService: {
    readonly activeProtocol: "NONE" | "X10" | "VT200" | "DRAG" | "ANY"
    readonly activeEncoding: "DEFAULT" | "SGR" | "SGR_PIXELS"
  }
  /** The newest handler is asked first here too. */
  registerDcsHandler(id: SequenceId & { readonly intermediates: string }, handler: (payload: string) => boolean): void
  registerOscHandler(id: number, handler: (payload: string) => boolean): void
  resize(cols: number, rows: number): void
}

/** The terminal behind the public one, whose wrapping would only take up memory. */
export const openTerminal = ({ cols, rows }: Size): Xterm => {
  const outer = new xterm.Terminal({ cols, rows, scrollback: 0, allowProposedApi: true, logLevel: "off" })
  outer.unicode.register(widths)
  outer.unicode.activeVersion = widths.version
  return (outer as unknown as { _core: Xterm })._core
}

/** Frees what a terminal does not need once all its handlers are in place. It is most of an idle session's memory. */
export const trimTerminal = ({ _inputHandler: handler }: Xterm): void => {
  handler._parseBuffer = undefined
  // A list that has been pushed to has room for sixteen more.
  for (const table of [handler._parser._csiHandlers, handler._parser._escHandlers])
    for (const [id, handlers] of Object.entries(table)) table[id] = handlers.slice()
}

/** Sees a control sequence before the terminal acts on it, if it does. */
export const beforeSequence = (
  terminal: Xterm,
  id: SequenceId,
  see: (params: Int32Array, length: number) => void,
): void =>
  terminal._inputHandler._parser.registerCsiHandler(id, ({ params, length }) => {
    see(params, length)
    return false
  })
