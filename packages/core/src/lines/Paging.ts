import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { limits } from "../limits.js"
import { TimeSlices } from "../TimeSlices.js"
import { type Block, linesOf } from "./Block.js"
import type { Line, Page, PageOptions } from "./Line.js"
import type { LineSource } from "./LineSource.js"

export const defaultPageLimit = 500

/** Neighbouring reads, such as the context of a search's matches, split their block once. */
const splitBlocks = new WeakMap<LineSource, { readonly block: Block; readonly lines: ReadonlyArray<string> }>()

const split = (source: LineSource, block: Block): ReadonlyArray<string> => {
  const known = splitBlocks.get(source)
  if (known?.block === block) return known.lines
  const lines = linesOf(block)
  splitBlocks.set(source, { block, lines })
  return lines
}

/**
 * The kept lines from offset `from` up to `to`, with no hole: the first of them that fit in `maxLength` units, or
 * the last if `fromEnd`. There is always one if any is kept.
 */
export const readLines = (
  source: LineSource,
  range: { readonly from: number; readonly to: number; readonly maxLength: number; readonly fromEnd?: boolean },
): Effect.Effect<Array<Line>> =>
  Effect.gen(function* () {
    const { from, maxLength, fromEnd = false } = range
    const to = Math.min(range.to, source.total)
    const slices = new TimeSlices()
    const lines: Array<Line> = []
    let length = 0
    let offset = fromEnd ? to - 1 : from
    reading: while (offset >= from && offset < to) {
      if (slices.isUp) yield* slices.next
      const block = yield* source.read(offset)
      if (block === undefined || (block.offset > offset && (fromEnd || lines.length > 0))) break
      const texts = split(source, block)
      for (offset = Math.max(offset, block.offset); offset >= from && offset < to; offset += fromEnd ? -1 : 1) {
        const text = texts[offset - block.offset]
        if (text === undefined) break
        length += text.length + 1
        if (length > maxLength + 1 && lines.length > 0) break reading
        lines.push({ number: offset + 1, text })
      }
    }
    return fromEnd ? lines.reverse() : lines
  })

const page = (source: LineSource, { offset = 0, limit = defaultPageLimit }: PageOptions): Effect.Effect<Page> =>
  Effect.gen(function* () {
    const { total } = source
    const asked = offset < 0 ? Math.max(0, total + offset) : Math.min(offset, total)
    const from = Math.max(asked, source.start)
    const lines = yield* readLines(source, { from, to: from + limit, maxLength: limits.pageText })
    // More may have gone while the page was read.
    const first = lines[0] === undefined ? Math.max(asked, source.start) : lines[0].number - 1
    const next = first + lines.length
    return { lines, nextOffset: next < total ? next : undefined, dropped: first - asked, total }
  })

/** Cuts a session's lines into pages. The options have been validated. */
export class Paging extends Context.Tag("ptyard/Paging")<
  Paging,
  { page(source: LineSource, options: PageOptions): Effect.Effect<Page> }
>() {
  static readonly default = Paging.of({ page })
}
