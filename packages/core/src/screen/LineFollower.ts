import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { ScreenOffError } from "../errors.js"
import { type Block, blockOf, endOf, linesOf } from "../lines/Block.js"
import type { Line } from "../lines/Line.js"
import type { LineSource } from "../lines/LineSource.js"
import { Backlog } from "../output/Backlog.js"
import { gatherFlood } from "../output/gatherFlood.js"
import { batches } from "../output/streams.js"
import type { Display } from "./Display.js"
import type { Screen } from "./Screen.js"

/** Reads settled lines in order: what history has, then each one as it settles, even if history drops it at once. */
export class LineFollower {
  readonly #display: Display
  readonly #screen: Screen
  readonly #earlier: LineSource
  /** The offset from which lines come through `#live`. */
  readonly #liveFrom: number
  readonly #live: Backlog<Block>
  #next: number
  #seenCursor: number

  constructor(display: Display, screen: Screen, from: number) {
    this.#display = display
    this.#screen = screen
    this.#earlier = screen.source()
    this.#liveFrom = screen.lines().settled
    this.#live = new Backlog(display.output.flow)
    this.#next = from
    this.#seenCursor = display.output.raw.end
    screen.followers.add(this.#follow)
  }

  /** Whether every line that has settled has been taken. It brings the screen up to date. */
  get isCaughtUp(): boolean {
    this.#screen.lines()
    if (this.#screen.isCaughtUp) this.#seenCursor = this.#display.output.raw.end
    return !this.hasMore
  }

  /** Whether there are lines to take. Unlike `isCaughtUp` it draws nothing, so a flood keeps its shortcut. */
  get hasMore(): boolean {
    return this.#next < this.#liveFrom || !this.#live.isEmpty
  }

  /** Whether output has come since `isCaughtUp` was last asked, so that `change` will not wait for more. */
  get isBehindOutput(): boolean {
    return this.#display.output.raw.end > this.#seenCursor
  }

  /** The next settled lines. The first block may start before `from`. */
  get take(): Effect.Effect<ReadonlyArray<Block>> {
    return Effect.suspend(() => {
      if (this.#next >= this.#liveFrom) return Effect.succeed(this.#live.takeAll())
      return Effect.map(this.#earlier.read(this.#next), (block) => {
        const isSettled = block !== undefined && block.offset < this.#liveFrom
        this.#next = isSettled ? endOf(block) : this.#liveFrom
        return isSettled ? [block] : []
      })
    })
  }

  /** Completes when there may be something new to see, or `isOver` holds. */
  change(isOver: () => boolean): Effect.Effect<void> {
    const display = this.#display
    return Effect.suspend(() => {
      const seen = this.#seenCursor
      const changed = () =>
        (display.output.raw.end > seen && this.#screen.isCaughtUp) || !this.#live.isEmpty || isOver()
      const gather = gatherFlood(display.output.raw, seen, () => this.#live.isHalfFull)
      return Effect.zipRight(display.output.changes.until(changed), gather)
    })
  }

  close(): void {
    this.#screen.followers.delete(this.#follow)
    this.#live.takeAll()
  }

  readonly #follow = (block: Block): void => {
    this.#live.push(block, block.text.length)
    this.#display.output.changes.notify()
  }
}

const numbered = (block: Block): Array<Line> =>
  linesOf(block).map((text, index) => ({ number: block.offset + index + 1, text }))

/** Every kept line, then each as it settles, then at exit those on the screen. */
export const followLines = (display: Display): Stream.Stream<Line, ScreenOffError> =>
  Stream.flatMap(display.liveScreen("Following lines"), (screen) =>
    batches(
      Effect.gen(function* () {
        const follower = yield* Effect.acquireRelease(
          Effect.sync(() => new LineFollower(display, screen, 0)),
          (opened) => Effect.sync(() => opened.close()),
        )
        let done = false
        return Effect.gen(function* () {
          if (done) return undefined
          while (!follower.hasMore && follower.isCaughtUp && !display.hasEnded)
            yield* follower.change(() => display.hasEnded)
          if (follower.hasMore || !follower.isCaughtUp) return (yield* follower.take).flatMap(numbered)
          done = true
          const { settled, lines } = screen.lines()
          return numbered(blockOf(settled, lines))
        })
      }),
    ),
  )
