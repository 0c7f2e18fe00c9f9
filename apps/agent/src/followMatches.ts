import { isFinished, type Session, type WaitFailure, type WaitOptions, type WaitResult } from "@ptyard/core"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { toolLimits } from "./limits.js"
import type { Matches } from "./reply/matched.js"

/** What a session's owner wants to hear of. */
export type Sought = Pick<WaitOptions, "ignoreCase"> & { readonly pattern: string }

const { gatherMs, leastPauseMs, mostPauseMs } = toolLimits.matches

/** The line that ended the first wait, which may have been redrawn since, and those that passed the second's filter. */
const linesOf = ({ match = "", position }: WaitResult, { lines, screen }: WaitResult): Matches["lines"] => {
  // A row of a screen has no number that `pty_read` would take.
  if (screen !== undefined) return lines.length === 0 ? [{ text: match }] : lines.map(({ text }) => ({ text }))
  const number = position.line + 1
  const isAmong = lines.some((line) => line.number === number)
  return isAmong ? lines : [{ number, text: match.trimEnd() }, ...lines]
}

/** Tells of new lines that match, until the program ends. While they keep coming, it pauses for longer each time. */
export const followMatches = (
  session: Session,
  { pattern, ignoreCase }: Sought,
  tell: (matches: Matches) => Effect.Effect<unknown>,
): Effect.Effect<void, WaitFailure> =>
  Effect.gen(function* () {
    const reader = { as: "notices", ignoreCase }
    let [toldAt, pauseMs] = [-Infinity, 0]
    let told = new Set<string>()
    while (true) {
      const first = yield* session.wait({ ...reader, pattern, timeoutMs: Infinity, maxLength: 1 })
      if (first.reason !== "pattern") return
      const quietMs = (yield* Clock.currentTimeMillis) - toldAt
      yield* Effect.timeoutOption(Effect.ignore(session.exit), Math.max(gatherMs, pauseMs - quietMs))
      const cursor = yield* session.cursor
      const rest = yield* session.wait({ ...reader, filter: pattern, timeoutMs: 0, maxLength: toolLimits.reply })

      // A line that is only drawn again is no news.
      const all = linesOf(first, rest)
      const lines = all.filter((line) => !told.has(JSON.stringify(line)))
      told = new Set(all.map((line) => JSON.stringify(line)))
      if (lines.length > 0) {
        const { total = 0, leftOut = 0 } = rest.filtered ?? {}
        const untested = rest.dropped + total - leftOut - rest.lines.length - rest.omitted
        yield* tell({ lines, more: rest.omitted, untested })
        toldAt = yield* Clock.currentTimeMillis
        pauseMs = quietMs > 2 * pauseMs ? leastPauseMs : Math.min(2 * pauseMs, mostPauseMs)
      }
      if (isFinished(rest.info)) return
      // A row of a full-screen program goes on matching for as long as it shows.
      if (rest.screen?.modes.alternateScreen) yield* Effect.ignore(Stream.runHead(session.stream({ cursor })))
    }
  })
