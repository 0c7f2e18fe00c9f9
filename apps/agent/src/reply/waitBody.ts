import { setImmediate as nextTurn } from "node:timers/promises"
import type { Line, Pattern, Session, WaitResult } from "@ptyard/core"
import { looksLikeError } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import { toolLimits } from "../limits.js"
import { Matches } from "./Matches.js"
import { type Body, narrowScreenBody } from "./output.js"
import type { Room } from "./Room.js"
import { toolVoice } from "./Voice.js"
import { filteredLines, printedLines, splitAtGap } from "./waited.js"

/** Where the lines that a wait left out can be read. */
type LineReader = Pick<Session, "lines">

const pageLines = 5_000
const sliceMs = 10

/** Shows each line to `visit` until it gives true or time is up, and lets the host's other work run meanwhile. */
const visitAll = (lines: ReadonlyArray<Line>, deadline: number, visit: (line: Line) => unknown) =>
  Effect.promise(async (signal) => {
    let sliceEnd = performance.now() + sliceMs
    for (const line of lines) {
      if (visit(line) === true) return "stopped"
      if (performance.now() < sliceEnd) continue
      await nextTurn()
      if (signal.aborted || performance.now() > deadline) return "stopped"
      sliceEnd = performance.now() + sliceMs
    }
    return "done"
  })

/** The same for the lines that the library left out of a result. Those that cannot be read are passed over. */
const visitGap = (session: LineReader, result: WaitResult, deadline: number, visit: (line: Line) => unknown) =>
  Effect.gen(function* () {
    let offset = splitAtGap(result)[0].at(-1)?.number ?? 0
    const end = offset + result.omitted
    while (offset < end && performance.now() < deadline) {
      const page = yield* session.lines({ offset, limit: Math.min(pageLines, end - offset) })
      const lines = page.lines.filter(({ number }) => number <= end)
      if ((yield* visitAll(lines, deadline, visit)) === "stopped") return
      offset = lines.at(-1)?.number ?? end
      yield* Effect.promise(() => nextTurn())
    }
  }).pipe(Effect.ignore)

/** The body after a wait: the new lines, or the screen of a full-screen program; with `filter`, those that match. */
export const waitBody = (
  session: LineReader,
  result: WaitResult,
  room: Room,
  filter?: Pattern | undefined,
): Effect.Effect<Body> =>
  Effect.gen(function* () {
    const { screen, skipped, dropped, omitted } = result
    const deadline = performance.now() + toolLimits.scanMs
    if (screen !== undefined) {
      if (filter === undefined) return narrowScreenBody(screen, room)
      const rows = screen.text.split("\n").map((text, index) => ({ number: index + 1, text }))
      const matches = new Matches(filter)
      yield* visitAll(rows, deadline, (row) => matches.test(row))
      return { lines: filteredLines(matches, rows.length, room), cursor: screen.cursor }
    }
    const untested =
      skipped > 0 ? [(room.voice ?? toolVoice).note(`[${skipped} lines were too long to test with untilPattern]`)] : []
    if (filter === undefined) {
      const errors: Array<Line> = []
      const keepError = (line: Line) => looksLikeError(line.text) && errors.push(line) === toolLimits.errorLines
      yield* visitGap(session, result, deadline, keepError)
      return { lines: [...printedLines(result, errors, room), ...untested], dropped }
    }
    const matches = new Matches(filter)
    const test = (line: Line) => matches.test(line)
    const [head, tail] = splitAtGap(result)
    yield* visitAll(head, deadline, test)
    yield* visitGap(session, result, deadline, test)
    // The end matters most, so it has time of its own.
    yield* visitAll(tail, performance.now() + toolLimits.scanMs, test)
    return { lines: [...filteredLines(matches, result.lines.length + omitted, room), ...untested], dropped }
  })
