import * as Effect from "effect/Effect"
import { eventLoopTurn } from "../eventLoop.js"
import { stopwatch } from "../realTime.js"
import type { RawOutput } from "./RawOutput.js"

/** More output than this between two looks, or in one turn of the event loop, is a flood. */
const floodLength = 2_048

/** Many times what a look takes, and too short for anybody to notice. */
const gatherMs = 10

/**
 * Each look at the screen makes it draw, so a watcher calls this first, with the cursor of its last look. It takes no
 * time unless there is a flood, and then lasts until the flood lets up or has had some time to go round the emulator.
 */
export const gatherFlood = (raw: RawOutput, seen: number, isEnough = (): boolean => false): Effect.Effect<void> =>
  Effect.gen(function* () {
    const end = stopwatch() + gatherMs
    for (let before = seen; raw.end - before > floodLength && stopwatch() < end && !isEnough(); ) {
      before = raw.end
      yield* eventLoopTurn
    }
  })
