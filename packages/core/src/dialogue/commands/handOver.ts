import * as Effect from "effect/Effect"
import type { DialogueParts } from "../DialogueParts.js"
import type { Wait } from "../Wait.js"
import type { Turn } from "./LineTurns.js"
import { prints } from "./settle.js"

/** A wait that is about to end by itself has this long to do so, before the next call is let in beside it. */
const graceMs = 250

/** A call that waits on after its line has been dealt with, as for a pattern, must not keep the next from its turn. */
export const handOver = ({ display, observer }: DialogueParts, wait: Wait, turn: Turn): Effect.Effect<void> =>
  Effect.gen(function* () {
    const isWanted = (): boolean => turn.isWanted(observer.shell.isReadyForCommand)
    do {
      yield* display.output.changes.until(isWanted)
      yield* wait.untilAsked
    } while ((yield* prints(display, graceMs)) || !isWanted())
    turn.leave()
  })
