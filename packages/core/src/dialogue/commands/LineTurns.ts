import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Notifier } from "../../Notifier.js"
import type { Entry } from "../../shell/CommandLog.js"

/** One call's place in the queue. */
export interface Turn {
  readonly hasCome: () => boolean
  /** Whether a call is waiting behind it that could use the terminal. Only lines can answer a question. */
  readonly isWanted: (isAtShell: boolean) => boolean
  readonly leave: () => void
}

/** Calls that enter lines take turns, in the order in which they came. One that waits on may leave its turn early. */
export class LineTurns {
  /** The last shell command that a call entered. If it is left open, nobody is going to finish it. */
  lastEntered: Entry | undefined
  readonly #queue: Array<{ readonly needsShell: boolean }> = []
  readonly #changes: Notifier

  constructor(changes: Notifier) {
    this.#changes = changes
  }

  join(needsShell: boolean): Effect.Effect<Turn, never, Scope.Scope> {
    const [queue, place] = [this.#queue, { needsShell }]
    const turn: Turn = {
      hasCome: () => queue[0] === place,
      isWanted: (isAtShell) => queue.some((other) => other !== place && (isAtShell || !other.needsShell)),
      leave: () => {
        if (queue.includes(place)) queue.splice(queue.indexOf(place), 1)
        this.#changes.notify()
      },
    }
    const join = Effect.sync(() => {
      queue.push(place)
      this.#changes.notify()
      return turn
    })
    return Effect.acquireRelease(join, () => Effect.sync(turn.leave))
  }
}
