import type { Cell, Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { toolLimits } from "../limits.js"
import { ToolError, type ToolFailure } from "../ToolError.js"

/** The cell that a model means by a text or by `ROW:COL`. The library's own errors would count from 0. */
export const clickTarget = (session: Session, click: string): Effect.Effect<Cell, ToolFailure> =>
  Effect.gen(function* () {
    const refuse = (problem: string) => new ToolError({ message: `click was not sent: ${problem}.` })
    const [row, column] = /^\s*(\d+)\s*:\s*(\d+)\s*$/.exec(click)?.slice(1).map(Number) ?? []
    if (row !== undefined && column !== undefined) {
      const { rows, cols } = (yield* session.info).size
      const isOnScreen = row >= 1 && row <= rows && column >= 1 && column <= cols
      return isOnScreen
        ? { row: row - 1, column: column - 1 }
        : yield* refuse(`"ROW:COL" goes from 1:1 to ${rows}:${cols} on this screen`)
    }
    const matches = yield* Effect.catchTag(
      session.findOnScreen({ text: click }),
      "InvalidArgumentError",
      ({ message }) => new ToolError({ message: `click was not sent: its ${message}` }),
    )
    const [only] = matches
    if (only === undefined) return yield* refuse("no row of the screen shows that text; look at the screen again")
    if (matches.length === 1) return { row: only.row, column: only.column }
    const places = matches.slice(0, toolLimits.places).map(({ row, column }) => `${row + 1}:${column + 1}`)
    return yield* refuse(
      `the screen shows that text ${matches.length} times. Give more of it, or a place: ${places.join(", ")}`,
    )
  })
