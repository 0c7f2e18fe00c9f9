// The rows of `list` and `history`.
import type { Command } from "@ptyard/core"
import { oneLine } from "../remark.js"

export const outcomeOf = ({ outcome, exitCode }: Command): string => String(exitCode ?? outcome)

/** Aligned columns. A cell may hold outside text. */
export const table = (cells: ReadonlyArray<ReadonlyArray<string>>): string => {
  const rows = cells.map((row) => row.map(oneLine))
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? []
  const lineOf = (row: ReadonlyArray<string>) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ")
  return rows.map((row) => `${lineOf(row).trimEnd()}\n`).join("")
}
