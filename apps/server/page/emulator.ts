import { widths } from "@ptyard/core"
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
