// The library counts rows and columns from 0. The commands and the tools count from 1, and write ROW:COL.
import type { Place } from "../input/MouseAction.js"

/** What a caller means by a text, or by `ROW:COL`. */
export const placeOf = (given: string): Place => {
  const [row, column] = /^\s*(\d+)\s*:\s*(\d+)\s*$/.exec(given)?.slice(1).map(Number) ?? []
  return row === undefined || column === undefined ? given : { row: row - 1, column: column - 1 }
}

/** The library's message about a click, with its cells as the caller would write them. */
export const withPlacesFromOne = (message: string): string =>
  message
    .replace(/\{ row: (\d+), column: (\d+) \}/g, (_, row, column) => `${Number(row) + 1}:${Number(column) + 1}`)
    .replace(", counted from 0", "")
    .replace("{ row, column } in whole numbers from 0", "ROW:COL, counted from 1")
