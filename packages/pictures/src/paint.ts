import type { Colour, HexColour, Style, Theme } from "@ptyard/core"

/** The colours that a cell is really drawn in. */
export interface Paint {
  readonly ink: HexColour
  readonly paper: HexColour
}

/** The colour of ink that covers this share of the paper. */
export const thinned = ({ ink, paper }: Paint, share: number): HexColour => {
  const channel = (colour: HexColour, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16)
  const mixed = [1, 3, 5].map((at) => Math.round(channel(ink, at) * share + channel(paper, at) * (1 - share)))
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`
}

export const paintOf = (style: Style, theme: Theme): Paint => {
  const resolve = (colour: Colour | undefined, otherwise: HexColour): HexColour =>
    (typeof colour === "number" ? theme.palette[colour] : colour) ?? otherwise
  const foreground = resolve(style.foreground, theme.foreground)
  const background = resolve(style.background, theme.background)
  const paint = style.inverse ? { ink: background, paper: foreground } : { ink: foreground, paper: background }
  return style.dim ? { ...paint, ink: thinned(paint, 0.6) } : paint
}
