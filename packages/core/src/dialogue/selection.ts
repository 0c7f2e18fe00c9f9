// The options `filter` and `errors`, which pick lines from all that a wait saw, and not only from the ends that it keeps.
import * as Effect from "effect/Effect"
import type { Line } from "../lines/Line.js"
import type { LineSource } from "../lines/LineSource.js"
import type { ScreenView } from "../screen/ScreenView.js"
import type { Pattern } from "../search/Pattern.js"
import { TimeSlices } from "../TimeSlices.js"
import { splitAtGap } from "./gap.js"
import type { Report } from "./report.js"
import { type Sieve, within } from "./Sieve.js"
import type { WaitResult } from "./WaitResult.js"

/** The time for testing some lines with a filter. A pattern can be slow, and a wait must still end. */
const filterMs = 2_000

type Selection = Report & Pick<WaitResult, "errors" | "unexamined" | "filtered">

/** The offsets of the first line that a report omitted, and of the one after the last. */
const gapOf = (report: Report): readonly [from: number, to: number] => {
  const from = splitAtGap(report)[0].at(-1)?.number ?? 0
  return [from, from + report.omitted]
}

/** The first errors among the lines that a report lacks: those that history has dropped, and those in its gap. */
const errorsBeside = (source: LineSource, report: Report, most: number, sieve: Sieve) =>
  Effect.gen(function* () {
    const slices = new TimeSlices()
    const first = (report.lines[0]?.number ?? 1) - 1
    let errors = within(sieve.caught, first - report.dropped, first)
    let unexamined = 0
    for (let [next, to] = gapOf(report); next < to && errors.length < most; ) {
      const { lines, end, lost } = yield* sieve.next(source, next, to)
      errors = errors.concat(lines)
      unexamined += lost
      next = end
      if (slices.isUp) yield* slices.next
    }
    return { errors: errors.slice(0, most), ...(unexamined > 0 && { unexamined }) }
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

  /** Gives false if it ran out of time. */
  testLines(lines: ReadonlyArray<Line>, slices = new TimeSlices()): Effect.Effect<boolean> {
    return Effect.gen(this, function* () {
      for (const line of lines) {
        this.#test(line)
        if (!slices.isUp) continue
        if (slices.workedMs > filterMs) return false
        yield* slices.next
      }
      return true
    })
  }

  /** Tests the lines from one offset to another. Those that are no longer kept are passed over. */
  testHistory(source: LineSource, sieve: Sieve, [from, to]: readonly [number, number]): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      const slices = new TimeSlices()
      for (let next = from; next < to; ) {
        const { lines, end, lost } = yield* slices.excluding(sieve.next(source, next, to))
        this.#leftOut += end - next - lost - lines.length
        if (!(yield* this.testLines(lines, slices))) return
        next = end
        if (slices.isUp) yield* slices.next
      }
    })
  }

  #test(line: Line): void {
    const text = line.text.trimEnd()
    if (text.length > this.pattern.maxLine) return
    if (!this.pattern.test(text)) {
      this.#leftOut++
      return
    }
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
  /** It is there if either of the first two is. */
  readonly sieve: Sieve | undefined
}

/** Gives a report as the options want it. `source` and `screen` must be of the same moment as the report. */
export const select =
  (source: LineSource, screen: ScreenView | undefined, { filter, errors = 0, maxLength, sieve }: Wanted) =>
  (report: Report): Effect.Effect<Selection> =>
    Effect.gen(function* () {
      if (sieve === undefined) return report
      if (filter === undefined) return { ...report, ...(yield* errorsBeside(source, report, errors, sieve)) }
      const rows = screen?.text.split("\n").map((text, index) => ({ number: index + 1, text }))
      const all = rows === undefined ? report : { lines: rows, omitted: 0, dropped: 0 }
      const [head, tail] = splitAtGap(all)
      const matches = new Matches(filter, maxLength)
      yield* matches.testLines(head)
      yield* matches.testHistory(source, sieve, gapOf(all))
      yield* matches.testLines(tail)
      return { ...matches.result(all.lines.length + all.omitted), dropped: all.dropped }
    })
