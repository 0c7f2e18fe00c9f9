// The options `filter` and `errors`, which pick lines from all that a wait saw, and not only from the ends that it keeps.
import * as Effect from "effect/Effect"
import { linesOf } from "../lines/Block.js"
import type { Line } from "../lines/Line.js"
import type { LineSource } from "../lines/LineSource.js"
import type { ScreenView } from "../screen/ScreenView.js"
import { looksLikeError } from "../search/errorLines.js"
import type { Pattern } from "../search/Pattern.js"
import { TimeSlices } from "../TimeSlices.js"
import { splitAtGap } from "./gap.js"
import type { Report } from "./report.js"
import type { WaitResult } from "./WaitResult.js"

/** The time for going through some lines. A pattern can be slow, and a wait must still end. */
const scanMs = 2_000

type Selection = Report & Pick<WaitResult, "errors" | "filtered">

/** Takes lines in order, until it gives true. */
type Visit = (line: Line) => unknown

const visitLines = (lines: Iterable<Line>, visit: Visit, slices = new TimeSlices()): Effect.Effect<boolean> =>
  Effect.gen(function* () {
    for (const line of lines) {
      if (visit(line) === true) return true
      if (!slices.isUp) continue
      if (slices.workedMs > scanMs) return true
      yield* slices.next
    }
    return false
  })

/** Visits the lines that a report omitted. Those that are no longer kept are passed over. */
const visitGap = (source: LineSource, report: Report, visit: Visit): Effect.Effect<void> =>
  Effect.gen(function* () {
    const slices = new TimeSlices()
    const from = splitAtGap(report)[0].at(-1)?.number ?? 0
    const to = from + report.omitted
    for (let next = from; next < to; ) {
      const block = yield* source.read(next)
      if (block === undefined) return
      const lines = linesOf(block).map((text, index) => ({ number: block.offset + index + 1, text }))
      const inGap = lines.slice(Math.max(0, next - block.offset), Math.max(0, to - block.offset))
      if (yield* visitLines(inGap, visit, slices)) return
      next = block.offset + block.count
    }
  })

/** The lines that pass a filter: as many of the first and of the last as fit in `maxLength`. */
class Matches {
  readonly #first: Array<Line> = []
  #last: Array<Line> = []
  #lengths = { first: 0, last: 0 }
  #count = 0
  #leftOut = 0

  constructor(
    private readonly pattern: Pattern,
    private readonly maxLength: number,
  ) {}

  readonly test: Visit = (line) => {
    const text = line.text.trimEnd()
    if (text.length > this.pattern.maxLine) return
    if (!this.pattern.test(text)) return void this.#leftOut++
    this.#count++
    const end = this.#lengths.first < this.maxLength / 2 ? "first" : "last"
    this.#lengths[end] += text.length + 1
    ;(end === "first" ? this.#first : this.#last).push({ number: line.number, text })
    // Trimming in batches keeps a flood of matches linear.
    if (this.#lengths.last > this.maxLength) this.#trim()
  }

  result(total: number): Omit<Selection, "dropped"> {
    this.#trim()
    const lines = [...this.#first, ...this.#last]
    const starts = lines.map(({ text }) => this.pattern.find(text, 0)?.start ?? 0)
    const filtered = { total, leftOut: this.#leftOut, before: this.#first.length, starts }
    return { lines, omitted: this.#count - lines.length, filtered }
  }

  #trim(): void {
    let dropped = 0
    while (this.#lengths.last > this.maxLength / 2 && dropped < this.#last.length - 1)
      this.#lengths.last -= (this.#last[dropped++]?.text.length ?? 0) + 1
    this.#last = this.#last.slice(dropped)
  }
}

interface Wanted {
  readonly filter?: Pattern | undefined
  readonly errors?: number | undefined
  readonly maxLength: number
}

/** Gives a report as the options want it. `source` and `screen` must be of the same moment as the report. */
export const select =
  (source: LineSource, screen: ScreenView | undefined, { filter, errors: maxErrors, maxLength }: Wanted) =>
  (report: Report): Effect.Effect<Selection> =>
    Effect.gen(function* () {
      if (filter === undefined) {
        if (!maxErrors) return report
        const errors: Array<Line> = []
        yield* visitGap(source, report, (line) => looksLikeError(line.text) && errors.push(line) === maxErrors)
        return { ...report, errors }
      }
      const rows = screen?.text.split("\n").map((text, index) => ({ number: index + 1, text }))
      const all = rows === undefined ? report : { lines: rows, omitted: 0, dropped: 0 }
      const [head, tail] = splitAtGap(all)
      const matches = new Matches(filter, maxLength)
      yield* visitLines(head, matches.test)
      yield* visitGap(source, all, matches.test)
      yield* visitLines(tail, matches.test)
      return { ...matches.result(all.lines.length + all.omitted), dropped: all.dropped }
    })
