// What a wait printed, shaped for a reader with little room.
import { splitAtGap } from "../dialogue/gap.js"
import type { WaitResult } from "../dialogue/WaitResult.js"
import type { Line } from "../lines/Line.js"
import { looksLikeError } from "../search/errorLines.js"
import { cut, fit, lengthOf } from "./cutting.js"
import { replyLimits } from "./limits.js"
import { type Entry, foldFrames } from "./stackFrames.js"
import type { Shown, Voice } from "./Voice.js"

type Printed = Pick<WaitResult, "lines" | "omitted" | "errors" | "unexamined" | "filtered">

/** Room for the notes that follow a body's lines. */
const noteRoom = 250

export const textOf = (shown: Shown): string => (typeof shown === "string" ? shown : shown.note)

/** How many lines to keep from each end. Under a host's limit both shrink, and leave a line for the note between. */
const endsWithin = (maxLines: number): readonly [first: number, last: number] => {
  const { firstLines, lastLines } = replyLimits
  const both = Math.min(firstLines + lastLines, maxLines - 1)
  const first = Math.floor((both * firstLines) / (firstLines + lastLines))
  return [first, both - first]
}

/** Each line or note with its new text. */
const reworded = (shown: ReadonlyArray<Shown>, texts: ReadonlyArray<string>): Array<Shown> =>
  texts.map((text, index) => (typeof shown[index] === "string" ? text : { note: text }))

/** The notes that stand for the lines `from` to `to`, when `kept` others are shown round them. */
type Middle = (from: number, to: number, kept: number) => ReadonlyArray<string>

/** All the entries if they fit, and otherwise both ends. `hasGap` says that some are missing between the two lists. */
const shorten = (
  [head, tail]: readonly [ReadonlyArray<Entry>, ReadonlyArray<Entry>],
  hasGap: boolean,
  { guard, readUncut }: Voice,
  maxLines: number,
  middle: Middle,
): Array<Shown> => {
  const all = [...head, ...tail]
  const shownOf = (entries: ReadonlyArray<Entry>) => entries.map(({ shown }) => shown)
  const whole = hasGap ? [] : guard(shownOf(all).map(textOf))
  if (!hasGap && whole.length <= maxLines && lengthOf(whole) - 1 <= replyLimits.body)
    return reworded(shownOf(all), whole)

  const [firstLines, lastLines] = endsWithin(maxLines)
  const first = head.slice(0, firstLines)
  const last = all.slice(Math.max(all.length - lastLines, hasGap ? head.length : first.length))
  const from = (first.at(-1)?.to ?? (all[0]?.from ?? 1) - 1) + 1
  const to = (last[0]?.from ?? (all.at(-1)?.to ?? 0) + 1) - 1
  const kept = first.length + last.length
  const between = hasGap || kept < all.length ? middle(from, to, kept).map((note) => ({ note })) : []
  const shown = [...shownOf(first), ...between, ...shownOf(last)]
  const { lines, wasCut } = fit(shown.map(textOf), replyLimits.body - noteRoom, guard)
  return [...reworded(shown, lines), ...(wasCut ? [{ note: `[${readUncut} shows cut lines in full]` }] : [])]
}

const omission = (from: number, to: number, voice: Voice): string =>
  `[lines ${from}-${to} omitted: use ${voice.readOn(from)}]`

/** Long stack traces are folded. If the lines are still too many: both ends, and the first errors from between them. */
const printedLines = (printed: Printed, voice: Voice, maxLines: number): Array<Shown> => {
  const [head, tail] = splitAtGap(printed)
  return shorten([foldFrames(head), foldFrames(tail)], printed.omitted > 0, voice, maxLines, (from, to, kept) => {
    const errors = [...head, ...tail]
      .filter(({ number, text }) => number >= from && number <= to && looksLikeError(text))
      .concat(printed.errors ?? [])
      .sort((one, other) => one.number - other.number)
      .slice(0, Math.min(replyLimits.errorLines, maxLines - kept - 1))
      .map(({ number, text }) => `${number}| ${cut(text.trimEnd(), replyLimits.errorLine)}`)
    const doubt = printed.unexamined ? [`[${printed.unexamined} of them were dropped before a look for errors]`] : []
    const notes = [omission(from, to, voice), ...doubt]
    return errors.length === 0 ? notes : [...notes, "[the first of them that look like errors:]", ...errors, "[…]"]
  })
}

/** The lines that passed a filter, with their numbers, and how many did not. */
const filteredLines = (
  { lines, omitted }: Printed,
  { total, leftOut, before, starts }: NonNullable<Printed["filtered"]>,
  voice: Voice,
  maxLines: number,
): Array<Shown> => {
  const entries = lines.map(({ number, text }, index): Entry => {
    return { from: number, to: number, shown: `${number}| ${cut(text, replyLimits.line, starts[index])}` }
  })
  const matches = lines.length + omitted
  const ends = [entries.slice(0, before), entries.slice(before)] as const
  const shown = shorten(ends, omitted > 0, voice, maxLines, (from, to, kept) => [
    `[${matches - kept} more matches in lines ${from}-${to}: use ${voice.searchOn}]`,
  ])
  const untested = total - matches - leftOut
  const doubt = untested > 0 ? `; ${untested} more could not be tested: use ${voice.searchOn}` : ""
  return [...shown, { note: `[filter left out ${leftOut} of ${total} lines${doubt}]` }]
}

/** A wait's lines, or those that passed its filter, within `replyLimits` and at most `maxLines`. */
export const shownLines = (printed: Printed, voice: Voice, maxLines = Infinity): Array<Shown> =>
  printed.filtered === undefined
    ? printedLines(printed, voice, maxLines)
    : filteredLines(printed, printed.filtered, voice, maxLines)

/** Every line that a wait gave, and a note where it omitted some. */
export const wholeLines = (printed: Printed, voice: Voice): Array<Shown> => {
  const [head, tail] = splitAtGap(printed)
  const textsOf = (lines: ReadonlyArray<Line>) => lines.map(({ text }) => text.trimEnd())
  const from = (head.at(-1)?.number ?? 0) + 1
  const gap = printed.omitted > 0 ? [{ note: omission(from, from + printed.omitted - 1, voice) }] : []
  return [...textsOf(head), ...gap, ...textsOf(tail)]
}
