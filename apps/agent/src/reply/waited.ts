import type { Line, WaitResult } from "@ptyard/core"
import { toolLimits } from "../limits.js"
import type { ToolContext } from "../Tool.js"
import { type Body, outputReply, screenBody } from "./output.js"
import { cutNote, defuseLines, fit, lengthOf } from "./text.js"

/** Room for the lines of our own in a shortened body. */
const noteRoom = 250

const textOf = (line: Line): string => line.text.trimEnd()

/** How many lines to keep from each end. Under a host's limit both shrink, and leave a line for the note between. */
const endsWithin = (maxLines: number): readonly [first: number, last: number] => {
  const { firstLines, lastLines } = toolLimits
  const both = Math.min(firstLines + lastLines, maxLines - 1)
  const first = Math.floor((both * firstLines) / (firstLines + lastLines))
  return [first, both - first]
}

/** Both ends of a long output, and between them how to read the rest. */
const shorten = ({ lines, omitted }: WaitResult, maxLines: number): ReadonlyArray<string> => {
  const [firstLines, lastLines] = endsWithin(maxLines)
  // The library may have left out the middle already. Neither end may reach across that gap.
  const gap = omitted === 0 ? -1 : lines.findIndex((line, i) => i > 0 && line.number - 1 !== lines[i - 1]?.number)
  const first = lines.slice(0, Math.min(firstLines, gap < 0 ? lines.length : gap))
  const last = lines.slice(Math.max(lines.length - lastLines, first.length, gap))
  const fitted = fit([...first, ...last].map(textOf), toolLimits.waitBody - noteRoom)
  const shown = fitted.wasCut ? [...fitted.lines, cutNote] : fitted.lines
  const missing = omitted + lines.length - first.length - last.length
  if (missing === 0) return shown
  const offset = (lines[0]?.number ?? 1) - 1 + first.length
  const note = `[lines ${offset + 1}-${offset + missing} omitted: use pty_read with offset=${offset} or a pattern]`
  return [...shown.slice(0, first.length), note, ...shown.slice(first.length)]
}

const linesBody = (result: WaitResult, maxLines: number): Body => {
  const whole = defuseLines(result.lines.map(textOf))
  const fits = result.omitted === 0 && whole.length <= maxLines && lengthOf(whole) - 1 <= toolLimits.waitBody
  const untested = result.skipped > 0 ? [`[${result.skipped} lines were too long to test with untilPattern]`] : []
  return { lines: [...(fits ? whole : shorten(result, maxLines)), ...untested], dropped: result.dropped }
}

/** The reply of a call that waited: the new lines, or the screen of a full-screen program. */
export const waitReply = (
  result: WaitResult,
  { passwordHint, maxReadLines = Infinity }: Partial<Pick<ToolContext, "passwordHint" | "maxReadLines">> = {},
): string =>
  outputReply(
    result,
    result.screen === undefined ? linesBody(result, maxReadLines) : screenBody(result.screen),
    passwordHint,
  )
