import * as Schema from "effect/Schema"
import { Size } from "../info/SessionInfo.js"
import { ScreenModes } from "./ScreenView.js"

/** A colour as `#rrggbb`, in lower case. */
export type HexColour = `#${string}`

/** An index into the palette of 256, where 1 is red and 9 bright red, or an exact colour. */
export type Colour = number | HexColour

const HexColour: Schema.Schema<HexColour> = Schema.TemplateLiteral("#", Schema.String)
const Colour: Schema.Schema<Colour> = Schema.Union(Schema.Number, HexColour)

export const Style = Schema.Struct({
  /** Absent for the terminal's default. `inverse` swaps the two when drawing, not here. */
  foreground: Schema.optionalWith(Colour, { exact: true }),
  background: Schema.optionalWith(Colour, { exact: true }),
  bold: Schema.Boolean,
  dim: Schema.Boolean,
  italic: Schema.Boolean,
  underline: Schema.Boolean,
  inverse: Schema.Boolean,
  strike: Schema.Boolean,
  /** The text is there, and a terminal does not show it. */
  hidden: Schema.Boolean,
  /** The address of an OSC 8 link, as the program gave it. */
  link: Schema.optionalWith(Schema.String, { exact: true }),
}).annotations({ identifier: "Style" })

/** How text is drawn. */
export interface Style extends Schema.Schema.Type<typeof Style> {}

export const StyledRun = Schema.Struct({
  text: Schema.String,
  /** In cells, from 0. */
  column: Schema.Number,
  /** In cells: a wide character takes two. */
  width: Schema.Number,
  style: Style,
}).annotations({ identifier: "StyledRun" })

/** Neighbouring cells of one style. */
export interface StyledRun extends Schema.Schema.Type<typeof StyledRun> {}

export const Theme = Schema.Struct({
  foreground: HexColour,
  background: HexColour,
  cursor: HexColour,
  palette: Schema.Array(HexColour),
}).annotations({ identifier: "Theme" })

/** The colours that a terminal draws with: xterm's, unless the program changed them. */
export interface Theme extends Schema.Schema.Type<typeof Theme> {}

export const StyledScreen = Schema.Struct({
  size: Size,
  /** Every row, as runs with no gap between them. Blanks at a row's end are left out, unless something shows in them. */
  rows: Schema.Array(Schema.Array(StyledRun)),
  /** Each row whose line goes on in the next one, and how many blanks of that line end the row. */
  wraps: Schema.Array(Schema.Struct({ row: Schema.Number, blanks: Schema.Number })),
  /** In cells, from 0. */
  cursor: Schema.Struct({ row: Schema.Number, column: Schema.Number, visible: Schema.Boolean }),
  title: Schema.String,
  modes: ScreenModes,
  theme: Theme,
}).annotations({ identifier: "StyledScreen" })

/** What a terminal shows, with its styles. */
export interface StyledScreen extends Schema.Schema.Type<typeof StyledScreen> {}
