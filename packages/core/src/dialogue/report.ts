import * as Effect from "effect/Effect"
import { type LineSource, lineSource } from "../lines/LineSource.js"
import { readLines } from "../lines/Paging.js"
import type { Bookmark } from "../screen/Bookmark.js"
import type { Screen } from "../screen/Screen.js"
import type { WaitResult } from "./WaitResult.js"

export type Report = Pick<WaitResult, "lines" | "omitted" | "dropped">

export const emptyReport: Report = { lines: [], omitted: 0, dropped: 0 }

/**
 * The lines from the first that is new since a bookmark, and at least from the unfinished one. The screen is read now;
 * the effect reads history.
 */
export const reportSince = (screen: Screen, bookmark: Bookmark, maxLength: number): Effect.Effect<Report> => {
  const { settled, lines, cursor, unfinished } = screen.lines()
  const shown = lines.map((text, index) => (settled + index === cursor.line ? unfinished : text))
  const source = lineSource(screen.history, settled, shown)
  const { firstLine } = bookmark
  const oldLength = bookmark.newFrom(firstLine) ?? 0
  return Effect.gen(function* () {
    const [first] = oldLength === 0 ? [] : yield* readLines(source, { from: firstLine, to: firstLine + 1, maxLength })
    const hasNothingNew = first !== undefined && first.text.length <= oldLength
    const from = Math.min(firstLine + (hasNothingNew ? 1 : 0), cursor.line, source.total)

    return yield* readEnds(source, from, source.total, maxLength)
  })
}

/** The lines from one offset to another, less those in the middle that do not fit. */
export const readEnds = (source: LineSource, from: number, to: number, maxLength: number): Effect.Effect<Report> =>
  Effect.gen(function* () {
    const whole = { from: Math.min(Math.max(from, source.start), to), to }
    const start = yield* readLines(source, { ...whole, maxLength: maxLength / 2 })
    const startEnd = start.at(-1)?.number ?? whole.from
    const room = maxLength - start.reduce((length, line) => length + line.text.length + 1, 0)
    const end = yield* readLines(source, { ...whole, from: startEnd, maxLength: room, fromEnd: true })
    const dropped = (start[0]?.number ?? whole.from + 1) - 1 - from
    return { lines: [...start, ...end], omitted: to - startEnd - end.length, dropped }
  })
