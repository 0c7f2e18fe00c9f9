import type { Size } from "../driver/PtyDriver.js"
import type { ScreenModes } from "./ScreenView.js"

/** A colour as `#rrggbb`, in lower case. */
export type HexColour = `#${string}`

/** An index into the palette of 256, where 1 is red and 9 bright red, or an exact colour. */
export type Colour = number | HexColour

/** How text is drawn. */
export interface Style {
  /** Absent for the terminal's default. `inverse` swaps the two when drawing, not here. */
  readonly foreground?: Colour
  readonly background?: Colour
  readonly bold: boolean
  readonly dim: boolean
  readonly italic: boolean
  readonly underline: boolean
  readonly inverse: boolean
  readonly strike: boolean
  /** The text is there, and a terminal does not show it. */
  readonly hidden: boolean
  /** The address of an OSC 8 link, as the program gave it. */
  readonly link?: string
}

/** Neighbouring cells of one style. */
export interface StyledRun {
  readonly text: string
  /** In cells, from 0. */
  readonly column: number
  /** In cells: a wide character takes two. */
  readonly width: number
  readonly style: Style
}

/** The colours that a terminal draws with: xterm's, unless the program changed them. */
export interface Theme {
  readonly foreground: HexColour
  readonly background: HexColour
  readonly cursor: HexColour
  readonly palette: ReadonlyArray<HexColour>
}

/** What a terminal shows, with its styles. */
export interface StyledScreen {
  readonly size: Size
  /** Every row, as runs with no gap between them. Blanks at a row's end are left out, unless something shows in them. */
  readonly rows: ReadonlyArray<ReadonlyArray<StyledRun>>
  /** In cells, from 0. */
  readonly cursor: { readonly row: number; readonly column: number; readonly visible: boolean }
  readonly title: string
  readonly modes: ScreenModes
  readonly theme: Theme
}
