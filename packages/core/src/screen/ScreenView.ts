/** The modes that a program has set on its screen. */
export interface ScreenModes {
  readonly alternateScreen: boolean
  readonly applicationCursorKeys: boolean
  readonly bracketedPaste: boolean
}

/** What a terminal shows. */
export interface ScreenView {
  /** The rows, without trailing blanks or trailing blank rows. */
  readonly text: string
  /** In cells, from 0. */
  readonly cursor: { readonly row: number; readonly column: number }
  /** The window title that the program set. */
  readonly title: string
  readonly modes: ScreenModes
}

/** The size of a cell, for a program that asks and in a picture. */
export const cellPixels = { width: 10, height: 20 } as const
