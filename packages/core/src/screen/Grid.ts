/** One row of cells. It keeps its identity as it moves up or down the screen. */
export interface Row {
  /** It goes on from the row above, which the text filled. */
  readonly isWrapped: boolean
  getTrimmedLength(): number
  translateToString(trimRight: boolean, from?: number, to?: number, columns?: Array<number>): string
}

/** The rows of a screen, and its cursor. */
export interface Grid {
  /** One past the last column while a wrap is pending. */
  readonly x: number
  readonly y: number
  /** How many of `lines` are above the screen. */
  readonly ybase: number
  readonly lines: { readonly length: number; get(index: number): Row }
}

export const isBlank = (row: Row): boolean => row.getTrimmedLength() === 0 || !/[^ ]/.test(row.translateToString(true))

/** A place that stays the same however the rows are wrapped. */
interface Place {
  readonly line: number
  readonly cells: number
}

/** The emulator rewraps the cursor's line but leaves the cursor in its column, where new text would overwrite old. */
export const placeInText = ({ lines, x, y }: Grid): Place => {
  let line = 0
  let cells = x
  for (let row = 1; row <= y; row++) {
    if (lines.get(row).isWrapped) cells += lines.get(row - 1).getTrimmedLength()
    else [line, cells] = [line + 1, x]
  }
  return { line, cells }
}

/** The cursor that is at a place, unless that is above the screen. */
export const cursorAt = (place: Place, { lines, ybase }: Grid, cols: number): Pick<Grid, "x" | "y"> | undefined => {
  let { line, cells } = place
  let row = 0
  while (line > 0 && row + 1 < lines.length) if (!lines.get(++row).isWrapped) line--
  while (row + 1 < lines.length && lines.get(row + 1).isWrapped && cells >= lines.get(row).getTrimmedLength())
    cells -= lines.get(row++).getTrimmedLength()
  return row < ybase ? undefined : { x: Math.min(cells, cols), y: row - ybase }
}
