import type { HexColour, Theme } from "@ptyard/core"
import { xtermTheme } from "@ptyard/core/internal"

/** The colours that a recording can choose. The palette has the first 16. */
export type ThemeColours = Omit<Theme, "cursor">

/** For a recording that names no colours. xterm's blue can hardly be read on its black. */
export const filmTheme: ThemeColours = {
  foreground: "#dce1ea",
  background: "#12151b",
  // biome-ignore format: eight colours, and below them their bright ones
  palette: [
    "#2b313d", "#f47f7f", "#6fd49b", "#e8c070", "#75aef5", "#c99cf2", "#5fcbd8", "#c5ccd8",
    "#717c8f", "#ff9e9b", "#93e6b5", "#f5d692", "#9cc6fb", "#dcb9fa", "#8adfe9", "#f5f7fa",
  ],
}

/** Gives a screen's theme these colours, wherever its program has not set one of its own. */
export const recolouring = ({ foreground, background, palette }: ThemeColours): ((theme: Theme) => Theme) => {
  const xterm = xtermTheme()
  const pick = (shown: HexColour, unset: HexColour | undefined, ours = shown) => (shown === unset ? ours : shown)
  return (theme) => ({
    foreground: pick(theme.foreground, xterm.foreground, foreground),
    background: pick(theme.background, xterm.background, background),
    cursor: pick(theme.cursor, xterm.cursor, foreground),
    palette: theme.palette.map((colour, at) => pick(colour, xterm.palette[at], palette[at])),
  })
}
