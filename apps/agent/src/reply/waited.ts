import type { Line, WaitResult } from "@ptyard/core"
import { toolLimits } from "../limits.js"
import { type Body, outputReply, screenBody } from "./output.js"
import { defuse, fit, lengthOf } from "./text.js"

/** Room for the lines of our own in a shortened body. */
const noteRoom = 200

const textOf = (line: Line): string => line.text.trimEnd()

/** Both ends of a long output, and between them how to read the rest. */
const shorten = ({ lines, omitted }: WaitResult): ReadonlyArray<string> => {
  // The library may have left out the middle already. Neither end may reach across that gap.
  const gap = omitted === 0 ? -1 : lines.findIndex((line, i) => i > 0 && line.number - 1 !== lines[i - 1]?.number)
  const first = lines.slice(0, Math.min(toolLimits.firstLines, gap < 0 ? lines.length : gap))
  const last = lines.slice(Math.max(lines.length - toolLimits.lastLines, first.length, gap))
  const shown = fit([...first, ...last].map(textOf), toolLimits.waitBody - noteRoom)
  const missing = omitted + lines.length - first.length - last.length
  if (missing === 0) return shown
  const offset = first.at(-1)?.number ?? 0
  const note = `[lines ${offset + 1}-${offset + missing} omitted: use pty_read with offset=${offset} or a pattern]`
  return [...shown.slice(0, first.length), note, ...shown.slice(first.length)]
}

const linesBody = (result: WaitResult): Body => {
  const whole = result.lines.map((line) => defuse(textOf(line)))
  const lines = result.omitted === 0 && lengthOf(whole) - 1 <= toolLimits.waitBody ? whole : shorten(result)
  const untested = result.skipped > 0 ? [`[${result.skipped} lines were too long to test with untilPattern]`] : []
  return { lines: [...lines, ...untested], dropped: result.dropped }
}

/** The reply of a call that waited: the new lines, or the screen of a full-screen program. */
export const waitReply = (result: WaitResult, passwordHint: string | undefined): string =>
  outputReply(result, result.screen === undefined ? linesBody(result) : screenBody(result.screen), passwordHint)
