import * as Effect from "effect/Effect"
import { type Block, blockOf, endOf, linesOf } from "./Block.js"
import type { LineStore } from "./LineStore.js"

/** A session's lines at one moment: its history, then those on the screen. Old lines may go while it is read. */
export interface LineSource {
  /** The offset of the oldest line kept. */
  readonly start: number
  /** Lines since the session's start. */
  readonly total: number
  /** Some lines that include the one at `offset`, or if that is gone the oldest kept. Undefined past the end. */
  read(offset: number): Effect.Effect<Block | undefined>
}

/** The lines of a block that lie before an offset. */
const linesBefore = (block: Block, end: number): Array<string> =>
  linesOf(block).slice(0, Math.max(0, end - block.offset))

export const lineSource = (history: LineStore, settled: number, onScreen: ReadonlyArray<string>): LineSource => {
  const screenBlock = (offset: number): Block | undefined =>
    Math.max(offset, settled) < settled + onScreen.length ? blockOf(settled, onScreen) : undefined
  /** History goes on growing, and those lines are in `onScreen` already. */
  const clip = (block: Block): Block =>
    endOf(block) <= settled ? block : blockOf(block.offset, linesBefore(block, settled))
  let last: Block | undefined
  return {
    get start() {
      return Math.min(history.start, settled)
    },
    total: settled + onScreen.length,
    read: (offset) =>
      Effect.suspend(() => {
        if (offset >= settled) return Effect.succeed(screenBlock(offset))
        if (last !== undefined && offset >= last.offset && offset < endOf(last)) return Effect.succeed(last)
        return Effect.map(history.read(offset), (block) => {
          if (block === undefined || block.offset >= settled) return screenBlock(offset)
          last = clip(block)
          return last
        })
      }),
  }
}

/** The first `total` lines of a source. `last` gives the text that the last of them is to have. */
export const firstLinesOf = (source: LineSource, total: number, last: (text: string) => string): LineSource => {
  const cut = (block: Block): Block | undefined => {
    if (endOf(block) < total) return block
    const lines = linesBefore(block, total)
    const final = lines.pop()
    return final === undefined ? undefined : blockOf(block.offset, [...lines, last(final)])
  }
  return {
    get start() {
      return Math.min(source.start, total)
    },
    total: Math.min(total, source.total),
    read: (offset) =>
      offset < total ? Effect.map(source.read(offset), (block) => block && cut(block)) : Effect.succeed(undefined),
  }
}
