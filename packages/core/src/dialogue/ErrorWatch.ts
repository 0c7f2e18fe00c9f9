import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Block, endOf } from "../lines/Block.js"
import type { Line } from "../lines/Line.js"
import type { Screen } from "../screen/Screen.js"
import { errorsIn } from "../search/errorLines.js"

/** Output with this many errors has more soon after, so a reply is quick to find in history any others that it needs. */
const maxErrors = 100

/** Looks for errors in lines as they settle. That spares reading them back, and sees those that history will drop. */
export class ErrorWatch {
  readonly errors: Array<Line> = []
  /** The offsets between which it has seen every line. */
  readonly from: number
  to: number

  private constructor(from: number) {
    this.from = this.to = from
  }

  static open(screen: Screen): Effect.Effect<ErrorWatch, never, Scope.Scope> {
    return Effect.acquireRelease(
      Effect.sync(() => {
        const watch = new ErrorWatch(screen.lines().settled)
        screen.followers.add(watch.#hear)
        return watch
      }),
      (watch) => Effect.sync(() => screen.followers.delete(watch.#hear)),
    )
  }

  readonly #hear = (block: Block): void => {
    if (this.errors.length >= maxErrors) return
    for (const line of errorsIn(block)) this.errors.push(line)
    this.to = endOf(block)
  }
}
