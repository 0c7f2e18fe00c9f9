import { limits, widths } from "@ptyard/core"
import { WebLinksAddon } from "@xterm/addon-web-links"
import { type ITheme, Terminal } from "@xterm/xterm"
import type { Size } from "./api.js"

const colours = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]

export const cssVariable = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim()

/** The style sheet holds every colour, for light and for dark. */
export const currentTheme = (): ITheme => ({
  background: cssVariable("screen"),
  foreground: cssVariable("text"),
  cursor: cssVariable("accent"),
  cursorAccent: cssVariable("screen"),
  selectionBackground: cssVariable("selection"),
  ...Object.fromEntries(
    colours.flatMap((name) => [
      [name, cssVariable(name)],
      [`bright${name.replace(/./, (first) => first.toUpperCase())}`, cssVariable(`bright-${name}`)],
    ]),
  ),
})

/** For the server's screen, which tells a program whether the terminal is light or dark. */
export const currentColours = (): { foreground: string; background: string } => {
  // The style sheet is minified, which may have shortened #ffffff.
  const long = (name: string) => cssVariable(name).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3")
  return { foreground: long("text"), background: long("screen") }
}

export const createEmulator = (size: Size): Terminal => {
  const terminal = new Terminal({
    ...size,
    allowProposedApi: true,
    fontFamily: cssVariable("mono"),
    fontSize: matchMedia("(max-width: 720px)").matches ? 13 : 14,
    minimumContrastRatio: 3,
    theme: currentTheme(),
  })
  terminal.loadAddon(new WebLinksAddon())
  terminal.unicode.register(widths)
  terminal.unicode.activeVersion = widths.version
  return terminal
}

/** The private parts of xterm.js that the page uses. An unopened terminal has no renderer and no viewport. */
interface Internals {
  readonly _renderService?: { dimensions: { device: { cell: { width: number; height: number } } } }
  readonly _viewport?: { _latestYDisp: number | undefined; _sync(): void }
  readonly buffer: { y: number }
}

const internalsOf = (terminal: Terminal): Internals => (terminal as unknown as { _core: Internals })._core

/**
 * xterm.js tells its scrollbar of the rows only as more are printed. Until then, after it is opened or shown, the wheel
 * does nothing and any other scrolling starts from the first line.
 */
export const syncScrolling = (terminal: Terminal): void => {
  const viewport = internalsOf(terminal)._viewport
  if (viewport === undefined) return
  viewport._latestYDisp = undefined
  viewport._sync()
}

/** The last row of the screen that has text, or -1. */
export const lastUsedRow = ({ buffer: { active }, rows }: Terminal): number =>
  Array.from({ length: rows }).findLastIndex((_, row) => active.getLine(active.baseY + row)?.translateToString(true))

/** For a terminal whose program will never redraw it. xterm.js would cut the cursor's line, and drop the rows below. */
export const resizeForReading = (terminal: Terminal, { cols, rows }: Size): void => {
  const { buffer } = internalsOf(terminal)
  buffer.y = Math.max(buffer.y, lastUsedRow(terminal))
  terminal.options.reflowCursorLine = true
  terminal.resize(cols, rows)
}

const scrollbarWidth = 14

/**
 * How many cells fit in a frame. xterm.js's own addon divides by a width that is rounded for the columns that the
 * terminal has now, so one window would give it 73 columns before a reload and 74 after.
 */
export const sizeWithin = (terminal: Terminal, frame: HTMLElement): Size | undefined => {
  const cell = internalsOf(terminal)._renderService?.dimensions.device.cell
  if (!cell?.width || !cell.height) return undefined
  const count = (pixels: number, each: number) =>
    Math.min(Math.max(Math.floor((pixels * devicePixelRatio) / each), 2), limits.size)
  const width = frame.offsetWidth - (terminal.element?.offsetLeft ?? 0) - scrollbarWidth
  return { cols: count(width, cell.width), rows: count(frame.offsetHeight, cell.height) }
}
