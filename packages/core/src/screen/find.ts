import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type { InvalidArgumentError } from "../errors.js"
import { limits } from "../limits.js"
import { patternOfText } from "../search/literal.js"
import type { Pattern } from "../search/Pattern.js"
import { TimeSlices } from "../TimeSlices.js"
import { head } from "../utf16.js"
import { flag, invalid, type OptionsOf, text } from "../validate.js"
import { Style, StyledRun, type StyledScreen } from "./StyledScreen.js"
import { cellsOf } from "./widths.js"

export const findOptions = {
  text: text(limits.pattern / 2),
  pattern: text(),
  ignoreCase: flag,
}

/** What to look for on the screen: `text` exactly as it is, or a `pattern` as `grep -E` reads it. */
export interface FindOptions extends OptionsOf<typeof findOptions> {}

/** What is to be found, as a pattern. */
export const patternToFind = ({ text, pattern }: FindOptions): Either.Either<string, InvalidArgumentError> => {
  if (text === undefined) return Either.fromNullable(pattern, () => invalid("text", "or pattern is required"))
  if (pattern !== undefined) return Either.left(invalid("pattern", "cannot be given with text. Give one of them"))
  return /^[^\r\n]+$/.test(text)
    ? Either.right(patternOfText(text))
    : Either.left(invalid("text", "must be one line, and not empty: each row is searched by itself"))
}

export const ScreenMatch = Schema.Struct({
  text: Schema.String,
  /** From 0. */
  row: Schema.Number,
  /** In cells, from 0. */
  column: Schema.Number,
  /** In cells: a wide character takes two. */
  width: Schema.Number,
  /** That of its first character. */
  style: Style,
  /** All of it, style by style. */
  runs: Schema.Array(StyledRun),
}).annotations({ identifier: "ScreenMatch" })

/** Text that was found on one row of the screen. */
export interface ScreenMatch extends Schema.Schema.Type<typeof ScreenMatch> {}

const widthOfText = (text: string): number => {
  let width = 0
  for (const [, cells] of cellsOf(text)) width += cells
  return width
}

/** The part of a row between two indexes of its text. */
const partOf = (runs: ReadonlyArray<StyledRun>, start: number, end: number): Array<StyledRun> => {
  const part: Array<StyledRun> = []
  let offset = 0
  for (const { text, column, style } of runs) {
    const [from, to] = [Math.max(0, start - offset), Math.min(text.length, end - offset)]
    offset += text.length
    if (from >= to) continue
    const before = widthOfText(text.slice(0, from))
    const width = widthOfText(text.slice(0, to)) - before
    part.push({ text: text.slice(from, to), column: column + before, width, style })
  }
  return part
}

/** Every match, from the top left, with none that overlap and none that is empty. */
export const findOnScreen = ({ rows }: StyledScreen, pattern: Pattern): Effect.Effect<Array<ScreenMatch>> =>
  Effect.gen(function* () {
    const slices = new TimeSlices()
    const matches: Array<ScreenMatch> = []
    for (const [row, whole] of rows.entries()) {
      const line = head(whole.map((run) => run.text).join(""), pattern.maxLine)
      for (let after = 0, taken = 0; after < line.length && matches.length < limits.pageLines; ) {
        if (slices.isUp) yield* slices.next
        const span = pattern.find(line, after)
        if (span === undefined) break
        after = Math.max(span.end, after + 1)
        const runs = span.start < taken ? [] : partOf(whole, span.start, span.end)
        const [first] = runs
        if (first === undefined) continue
        taken = span.end
        const width = runs.reduce((cells, run) => cells + run.width, 0)
        matches.push({
          text: line.slice(span.start, span.end),
          row,
          column: first.column,
          width,
          style: first.style,
          runs,
        })
      }
    }
    return matches
  })
