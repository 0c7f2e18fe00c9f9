import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Either from "effect/Either"
import type { PatternError } from "../errors.js"
import { limits } from "../limits.js"
import { endOf, hasSplitLine, linesOf, mayBeSplit } from "../lines/Block.js"
import type { Line } from "../lines/Line.js"
import type { LineSource } from "../lines/LineSource.js"
import { defaultPageLimit, readLines } from "../lines/Paging.js"
import { TimeSlices } from "../TimeSlices.js"
import { compile, type Pattern } from "./Pattern.js"
import type { Match, SearchOptions, SearchResult } from "./SearchOptions.js"

/** A search may work for 250 ms, and 250 ms more for each million characters that it has got through. */
const budgetMs = (searched: number): number => 250 * (1 + searched / 1_000_000)

/** Reading the clock costs as much as testing a short line, so it is read once in this many units. */
const unitsPerClockCheck = 256

type Window = Pick<SearchOptions, "offset" | "limit" | "context" | "from">

interface Scan extends Pick<SearchResult, "dropped" | "skipped" | "stoppedAt"> {
  /** The numbers of the lines that matched, from the one at `firstIndex` among all matches. */
  readonly numbers: ReadonlyArray<number>
  readonly firstIndex: number
}

/** Finds the matches from `offset`, and one more than `limit` if there are more. */
const scan = (source: LineSource, pattern: Pattern, from: number, offset: number, limit: number): Effect.Effect<Scan> =>
  Effect.gen(function* () {
    const slices = new TimeSlices()
    const numbers: Array<number> = []
    let [found, dropped, skipped, searched, nextClockCheck] = [0, 0, 0, 0, 0]
    let stoppedAt: number | undefined
    scanning: for (let next = from; next < source.total; ) {
      if (slices.isUp) yield* slices.next
      const block = yield* slices.excluding(source.read(next))
      dropped += Math.max(0, (block?.offset ?? source.total) - next)
      if (block === undefined) break
      const lines = pattern.mayMatch(block.text) || hasSplitLine(block) ? linesOf(block) : []
      if (lines.length === 0) searched += block.text.length
      for (let index = Math.max(0, next - block.offset); index < lines.length; index++) {
        if (searched >= nextClockCheck) {
          nextClockCheck = searched + unitsPerClockCheck
          if (slices.isUp) yield* slices.next
          if (slices.workedMs > budgetMs(searched)) {
            stoppedAt = block.offset + index + 1
            break scanning
          }
        }
        const line = lines[index] as string
        searched += line.length + 1
        const isMatch = line.length <= pattern.maxLine && pattern.test(line)
        if (isMatch && found++ >= offset) numbers.push(block.offset + index + 1)
        // A match may begin in a line that was split, and end in the next.
        if (!isMatch && (line.length > pattern.maxLine || mayBeSplit(line))) skipped++
        if (offset >= 0 && numbers.length > limit) break scanning
        if (offset < 0 && numbers.length > -2 * offset) numbers.splice(0, -offset)
      }
      next = endOf(block)
    }
    const kept = offset < 0 ? numbers.slice(offset) : numbers
    return { numbers: kept, firstIndex: found - kept.length, dropped, skipped, stoppedAt }
  })

const textLength = (lines: ReadonlyArray<Line>): number =>
  lines.reduce((length, line) => length + line.text.length + 1, 0)

const search = (source: LineSource, pattern: Pattern, window: Window): Effect.Effect<SearchResult> =>
  Effect.gen(function* () {
    const { offset = 0, limit = defaultPageLimit, context = 0, from = 0 } = window
    const { numbers, firstIndex, skipped, stoppedAt, ...scanned } = yield* scan(source, pattern, from, offset, limit)
    const slices = new TimeSlices()
    const matches: Array<Match> = []
    let { dropped } = scanned
    let [taken, length] = [0, 0]
    for (; taken < Math.min(limit, numbers.length) && length < limits.pageText; taken++) {
      if (slices.isUp) yield* slices.next
      const number = numbers[taken] as number
      const range = { from: Math.max(0, number - 1 - context), to: number + context, maxLength: Infinity }
      const lines = yield* readLines(source, range)
      const at = lines.findIndex((line) => line.number === number)
      const line = lines[at]
      const span = line && pattern.find(line.text, 0)
      // A flood can take a line away between finding it and reading it.
      if (line === undefined || span === undefined) dropped++
      else matches.push({ ...line, ...span, before: lines.slice(0, at), after: lines.slice(at + 1) })
      length += textLength(lines)
    }
    const nextOffset = taken < numbers.length ? firstIndex + taken : undefined
    return {
      matches,
      nextOffset,
      complete: dropped === 0 && skipped === 0 && stoppedAt === undefined,
      dropped,
      skipped,
      stoppedAt,
    }
  })

/** Compiles the patterns of searches and waits, and searches lines. The default takes `grep -E`'s, in linear time. */
export class Search extends Context.Tag("ptyard/Search")<
  Search,
  {
    compile(pattern: string, ignoreCase: boolean): Either.Either<Pattern, PatternError>
    /** The options have been validated. */
    search(source: LineSource, pattern: Pattern, options: Window): Effect.Effect<SearchResult>
  }
>() {
  static readonly default = Search.of({ compile, search })

  /** The service that the caller was given, or else the default. */
  static readonly current: Effect.Effect<Search["Type"]> = Effect.map(Effect.context<never>(), (context) =>
    Context.getOrElse(context, Search, () => Search.default),
  )
}
