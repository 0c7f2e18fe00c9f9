// The option `since`, and the age of a match.

import * as Effect from "effect/Effect"
import { trimBlanks } from "../lines/Block.js"
import type { Position } from "../lines/Line.js"
import type { Bookmark } from "../screen/Bookmark.js"
import type { Screen } from "../screen/Screen.js"
import type { Pattern } from "../search/Pattern.js"
import type { Start } from "./ReadPositions.js"
import { readEnds } from "./report.js"

/** A file's time comes from a clock that moves in ticks, so it can be this much earlier than the change. */
const fileTickMs = 10

/** The time after which output counts. What a reader was given within a tick of `since` came before that change. */
export const countsAfter = (since: number, lastReadAt: number): number =>
  lastReadAt > since && lastReadAt <= since + fileTickMs ? lastReadAt : since

/** When a row that the screen shows was printed, if that is known. Of several with that text, it is the latest. */
const rowPrintedAt = (screen: Screen, row: string): number | undefined => {
  const text = trimBlanks(row)
  if (screen.modes.alternateScreen) {
    const at = screen.moments.alternateRowAt(text)
    return at === -Infinity ? undefined : at
  }
  const { settled, lines } = screen.lines()
  const times = lines.flatMap((line, index) => {
    // A line has tabs where a row has blanks, and a row may be only a part of a wrapped line.
    const hasRow = line.length > screen.size.cols ? words(line).includes(words(text)) : words(line) === words(text)
    return (hasRow ? screen.moments.printedAt({ line: settled + index, column: line.length }) : undefined) ?? []
  })
  return times.length === 0 ? undefined : Math.max(...times)
}

const words = (text: string): string => text.replace(/[ \t]+/g, " ").trim()

/** Whether a row counts for a wait: it was printed after the time, if there is one. */
export const isRowNew = (screen: Screen, row: string, since: number | undefined): boolean =>
  since === undefined || (rowPrintedAt(screen, row) ?? -Infinity) > since

/** How long before a call its match was printed, if it was. The match is a row, or the place where it ends in a line. */
export const ageOfMatch = (
  screen: Screen,
  match: Position | string | undefined,
  calledAt: number,
): number | undefined => {
  if (match === undefined) return undefined
  const at = typeof match === "string" ? rowPrintedAt(screen, match) : screen.moments.printedAt(match)
  return at !== undefined && at < calledAt ? calledAt - at : undefined
}

/** The whole lines from the end of what a reader was given to a later start. */
export const linesPassedOver = ({ position }: Bookmark, start: Bookmark): number =>
  start.firstLine - position.line - Math.sign(position.column)

/**
 * A watcher's help follows its verdict within `pauseMs`, and it waits longer than that before it starts a run. A run
 * that has been silent for `mostMs` is taken to be over. Of a long burst, only the ends are tested.
 */
const burst = { pauseMs: 200, mostMs: 60_000, maxLength: 8_192 }

/**
 * Whether a watcher may have been in the middle of a run at a wait's `since`: its last burst of output before that time
 * had no verdict, as "File change detected" has none.
 */
export const wasMidRun = (screen: Screen, pattern: Pattern, { bookmark, after = 0 }: Start): Effect.Effect<boolean> => {
  const last = screen.moments.burstBefore(after, burst.pauseMs)
  if (last === undefined || after - last.to > burst.mostMs) return Effect.succeed(false)
  const { firstLine } = screen.moments.rewind(bookmark.copy(), last.from - 1)
  return Effect.map(
    readEnds(screen.source(), firstLine, bookmark.firstLine, burst.maxLength),
    ({ lines }) =>
      lines.some(({ text }) => text !== "") &&
      !lines.some(({ text }) => text.length <= pattern.maxLine && pattern.test(text)),
  )
}
