// What a wait printed, shaped for a reader with little room. Nothing here touches a session.
import type { Line, WaitResult } from "@ptyard/core"
import { looksLikeError } from "@ptyard/core/internal"
import { toolLimits } from "../limits.js"
import type { Matches } from "./Matches.js"
import { fullRoom, type Room } from "./Room.js"
import { type Entry, foldFrames } from "./stackFrames.js"
import { cut, fit, lengthOf } from "./text.js"
import { toolVoice } from "./Voice.js"

type Printed = Pick<WaitResult, "lines" | "omitted">

/** Room for the notes that follow a body's lines. */
const noteRoom = 250

/** The lines before and after those that the library left out. With none left out, all are before. */
export const splitAtGap = ({ lines, omitted }: Printed): readonly [ReadonlyArray<Line>, ReadonlyArray<Line>] => {
  const gap = omitted === 0 ? -1 : lines.findIndex((line, i) => i > 0 && line.number - 1 !== lines[i - 1]?.number)
  return gap < 0 ? [lines, []] : [lines.slice(0, gap), lines.slice(gap)]
}

/** How many lines to keep from each end. Under a host's limit both shrink, and leave a line for the note between. */
const endsWithin = (maxLines: number): readonly [first: number, last: number] => {
  const { firstLines, lastLines } = toolLimits
  const both = Math.min(firstLines + lastLines, maxLines - 1)
  const first = Math.floor((both * firstLines) / (firstLines + lastLines))
  return [first, both - first]
}

/** What stands for the lines `from` to `to`, when `shown` others are kept round them. */
type Middle = (from: number, to: number, shown: number) => ReadonlyArray<string>

/** All the entries if they fit, and otherwise both ends. `hasGap` says that some are missing between the two lists. */
const shorten = (
  [head, tail]: readonly [ReadonlyArray<Entry>, ReadonlyArray<Entry>],
  hasGap: boolean,
  room: Room,
  middle: Middle,
): ReadonlyArray<string> => {
  const { note, guard, cutNote } = room.voice ?? toolVoice
  const all = [...head, ...tail]
  const textsOf = (entries: ReadonlyArray<Entry>) => entries.map(({ text }) => text)
  const whole = guard(textsOf(all))
  if (!hasGap && whole.length <= room.lines && lengthOf(whole) - 1 <= toolLimits.waitBody) return whole

  const [firstLines, lastLines] = endsWithin(room.lines)
  const first = head.slice(0, firstLines)
  const last = all.slice(Math.max(all.length - lastLines, hasGap ? head.length : first.length))
  const from = (first.at(-1)?.to ?? (all[0]?.from ?? 1) - 1) + 1
  const to = (last[0]?.from ?? (all.at(-1)?.to ?? 0) + 1) - 1
  const shown = first.length + last.length
  const between = hasGap || shown < all.length ? middle(from, to, shown).map(note) : []
  const { lines, wasCut } = fit(
    [...textsOf(first), ...between, ...textsOf(last)],
    toolLimits.waitBody - noteRoom,
    guard,
  )
  return wasCut ? [...lines, note(cutNote)] : lines
}

/**
 * A wait's lines with long stack traces folded. If they are still too many: both ends, and between them how to read
 * the rest, and its first errors. `errorsInGap` are those among the lines that the library left out.
 */
export const printedLines = (
  printed: Printed,
  errorsInGap: ReadonlyArray<Line> = [],
  room: Room = fullRoom,
): ReadonlyArray<string> => {
  const [head, tail] = splitAtGap(printed)
  const voice = room.voice ?? toolVoice
  return shorten(
    [foldFrames(head, voice.note), foldFrames(tail, voice.note)],
    printed.omitted > 0,
    room,
    (from, to, shown) => {
      const errors = [...head, ...errorsInGap, ...tail]
        .filter(({ number, text }) => number >= from && number <= to && looksLikeError(text))
        .slice(0, Math.min(toolLimits.errorLines, room.lines - shown - 1))
        .map(({ number, text }) => `${number}| ${cut(text.trimEnd(), toolLimits.errorLine)}`)
      const note = `[lines ${from}-${to} omitted: ${voice.readOn(from)}]`
      return errors.length === 0 ? [note] : [note, "[the first of them that look like errors:]", ...errors, "[…]"]
    },
  )
}

/** The lines that passed a filter, of `total`, and how many did not. */
export const filteredLines = (matches: Matches, total: number, room: Room = fullRoom): ReadonlyArray<string> => {
  const { first, last, count, leftOut } = matches
  const { note, searchOn } = room.voice ?? toolVoice
  const lines = shorten([first, last], count > first.length + last.length, room, (from, to, shown) => [
    `[${count - shown} more matches in lines ${from}-${to}: ${searchOn}]`,
  ])
  const untested = total - count - leftOut
  const doubt = untested > 0 ? `; ${untested} more could not be tested: ${searchOn}` : ""
  return [...lines, note(`[filter left out ${leftOut} of ${total} lines${doubt}]`)]
}
