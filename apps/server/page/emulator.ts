import { UnicodeGraphemesAddon } from "@xterm/addon-unicode-graphemes"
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

export const createEmulator = (size: Size): Terminal => {
  const terminal = new Terminal({
    ...size,
    allowProposedApi: true,
    fontFamily: cssVariable("mono"),
    fontSize: matchMedia("(max-width: 720px)").matches ? 13 : 14,
    minimumContrastRatio: 3,
    scrollback: 10_000,
    theme: currentTheme(),
  })
  terminal.loadAddon(new WebLinksAddon())
  // It counts cells by grapheme. Its other mode, by code point, gives every accent a cell of its own.
  terminal.loadAddon(new UnicodeGraphemesAddon())
  return terminal
}
