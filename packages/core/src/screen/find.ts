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
    : Either.left(invalid("text", "must be one line, and not empty: each line is searched by itself"))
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

/** Text that was found on the screen. If it wraps, `row` and `column` are where it begins. */
export interface ScreenMatch extends Schema.Schema.Type<typeof ScreenMatch> {}

const widthOfText = (text: string): number => {
  let width = 0
  for (const [, cells] of cellsOf(text)) width += cells
  return width
}

/** A run, and the row that it is on. */
type PlacedRun = StyledRun & { readonly row: number }

const plain: Style = {
  bold: false,
  dim: false,
  italic: false,
  underline: false,
  inverse: false,
  strike: false,
  hidden: false,
}

/**
 * The screen's rows, with those of a line that wrapped joined, up to `maxLength`. A full-screen program's rows wrap only
 * by accident.
 */
const linesOn = ({ rows, wraps, modes }: StyledScreen, maxLength: number): Array<Array<PlacedRun>> => {
  const blanksAfter = new Map(modes.alternateScreen ? [] : wraps.map(({ row, blanks }) => [row, blanks]))
  const lines: Array<Array<PlacedRun>> = []
  let lineLength = 0
  for (const [row, runs] of rows.entries()) {
    const placed = runs.map((run) => ({ ...run, row }))
    const [last, width] = [runs.at(-1), blanksAfter.get(row) ?? 0]
    const column = last === undefined ? 0 : last.column + last.width
    if (width > 0) placed.push({ text: " ".repeat(width), column, width, style: plain, row })
    const length = placed.reduce((sum, { text }) => sum + text.length, 0)
    const joins = blanksAfter.has(row - 1) && lineLength + length <= maxLength
    lineLength = joins ? lineLength + length : length
    if (joins) lines.at(-1)?.push(...placed)
    else lines.push(placed)
  }
  return lines
}

/** The part of a line between two indexes of its text. */
const partOf = (runs: ReadonlyArray<PlacedRun>, start: number, end: number): Array<PlacedRun> => {
  const part: Array<PlacedRun> = []
  let offset = 0
  for (const { text, column, style, row } of runs) {
    const [from, to] = [Math.max(0, start - offset), Math.min(text.length, end - offset)]
    offset += text.length
    if (from >= to) continue
    const before = widthOfText(text.slice(0, from))
    const width = widthOfText(text.slice(0, to)) - before
    part.push({ text: text.slice(from, to), column: column + before, width, style, row })
  }
  return part
}

/** Every match, from the top left, with none that overlap and none that is empty. */
export const findOnScreen = (screen: StyledScreen, pattern: Pattern): Effect.Effect<Array<ScreenMatch>> =>
  Effect.gen(function* () {
    const slices = new TimeSlices()
    const matches: Array<ScreenMatch> = []
    for (const whole of linesOn(screen, pattern.maxLine)) {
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
          row: first.row,
          column: first.column,
          width,
          style: first.style,
          runs: runs.map(({ row: _, ...run }) => run),
        })
      }
    }
    return matches
  })
