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

interface Measured {
  readonly _core: { readonly _renderService?: { dimensions: { device: { cell: { width: number; height: number } } } } }
}

const scrollbarWidth = 14

/**
 * How many cells fit in a frame. xterm.js's own addon divides by a width that is rounded for the columns that the
 * terminal has now, so one window would give it 73 columns before a reload and 74 after.
 */
export const sizeWithin = (terminal: Terminal, frame: HTMLElement): Size | undefined => {
  const cell = (terminal as unknown as Measured)._core._renderService?.dimensions.device.cell
  if (!cell?.width || !cell.height) return undefined
  const count = (pixels: number, each: number) =>
    Math.min(Math.max(Math.floor((pixels * devicePixelRatio) / each), 2), limits.size)
  return { cols: count(frame.offsetWidth - scrollbarWidth, cell.width), rows: count(frame.offsetHeight, cell.height) }
}
