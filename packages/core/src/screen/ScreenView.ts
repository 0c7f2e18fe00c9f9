import * as Schema from "effect/Schema"

export const ScreenModes = Schema.Struct({
  alternateScreen: Schema.Boolean,
  applicationCursorKeys: Schema.Boolean,
  bracketedPaste: Schema.Boolean,
}).annotations({ identifier: "ScreenModes" })

/** The modes that a program has set on its screen. */
export interface ScreenModes extends Schema.Schema.Type<typeof ScreenModes> {}

export const ScreenView = Schema.Struct({
  /** The rows, without trailing blanks or trailing blank rows. */
  text: Schema.String,
  /** In cells, from 0. */
  cursor: Schema.Struct({ row: Schema.Number, column: Schema.Number }),
  /** The window title that the program set. */
  title: Schema.String,
  modes: ScreenModes,
}).annotations({ identifier: "ScreenView" })

/** What a terminal shows. */
export interface ScreenView extends Schema.Schema.Type<typeof ScreenView> {}

/** The size of a cell, for a program that asks and in a picture. */
export const cellPixels = { width: 10, height: 20 } as const
