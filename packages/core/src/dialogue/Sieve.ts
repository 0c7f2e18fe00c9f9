import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Block, endOf, linesOf } from "../lines/Block.js"
import type { Line } from "../lines/Line.js"
import type { LineSource } from "../lines/LineSource.js"
import type { Screen } from "../screen/Screen.js"
import { errorsIn } from "../search/errorLines.js"
import type { Pattern } from "../search/Pattern.js"

/** Past this many lines, or this much text in their blocks, it stops listening. The rest is read back from history. */
const most = { lines: 10_000, length: 2_097_152 }

/** What a sieve caught in a stretch of lines. */
export interface Catch {
  readonly lines: ReadonlyArray<Line>
  /** The offset after the stretch. */
  readonly end: number
  /** How many of its lines were gone before they could be sifted. */
  readonly lost: number
}

export const within = (lines: ReadonlyArray<Line>, from: number, to: number): Array<Line> =>
  lines.filter(({ number }) => number > from && number <= to)

/**
 * Catches the lines that a reply may want from the middle of a flood: those that may pass its filter, or else errors. It
 * sifts lines as they settle, which spares reading them back, and sees those that history will drop.
 */
export class Sieve {
  readonly caught: Array<Line> = []
  readonly #filter: Pattern | undefined
  /** The offsets between which it has heard every line. */
  readonly #from: number
  #to: number
  #length = 0

  private constructor(filter: Pattern | undefined, from: number) {
    this.#filter = filter
    this.#from = this.#to = from
  }

  static open(screen: Screen, filter: Pattern | undefined): Effect.Effect<Sieve, never, Scope.Scope> {
    return Effect.acquireRelease(
      Effect.sync(() => {
        const sieve = new Sieve(filter, screen.lines().settled)
        screen.followers.add(sieve.#hear)
        return sieve
      }),
      (sieve) => Effect.sync(() => screen.followers.delete(sieve.#hear)),
    )
  }

  /** The catch in the first stretch of the lines from one offset to another. */
  next(source: LineSource, from: number, to: number): Effect.Effect<Catch> {
    if (from >= this.#from && from < this.#to) {
      const end = Math.min(to, this.#to)
      return Effect.succeed({ lines: within(this.caught, from, end), end, lost: 0 })
    }
    return Effect.map(source.read(from), (block) => {
      if (block === undefined || block.offset >= to) return { lines: [], end: to, lost: to - from }
      const end = Math.min(to, endOf(block))
      return { lines: within(this.#sift(block), from, end), end, lost: Math.max(0, block.offset - from) }
    })
  }

  /** Only what is always quick, since this is on the output's path. */
  #sift(block: Block): Array<Line> {
    const filter = this.#filter
    if (filter === undefined) return errorsIn(block)
    const lines = filter.mayMatch(block.text) ? linesOf(block) : []
    return lines.flatMap((text, index) => (filter.mayMatch(text) ? { number: block.offset + index + 1, text } : []))
  }

  readonly #hear = (block: Block): void => {
    if (this.caught.length >= most.lines || this.#length >= most.length) return
    const lines = this.#sift(block)
    for (const line of lines) this.caught.push(line)
    // A line is a slice, which keeps its whole block in memory.
    if (lines.length > 0) this.#length += block.text.length
    this.#to = endOf(block)
  }
}
