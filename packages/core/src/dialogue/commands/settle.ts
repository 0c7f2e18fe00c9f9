// Short waits for a program's reaction to a key of ours. Each is bounded, and none uses up output.
import * as Effect from "effect/Effect"
import type { Display } from "../../screen/Display.js"

/** A reaction begins within this long, even over a slow link. */
export const reactionMs = 3_000

/** Whether a condition on the session comes to hold in time. */
export const comesTrue = (display: Display, condition: () => boolean, ms: number): Effect.Effect<boolean> =>
  Effect.map(
    display.output.changes.within(ms, () => condition() || display.hasEnded),
    (isInTime) => isInTime && condition(),
  )

/** Whether anything is printed in this time. */
export const prints = (display: Display, ms: number, since = display.output.raw.end): Effect.Effect<boolean> =>
  comesTrue(display, () => display.output.raw.end > since, ms)

/** A picture comes in a few pieces, at most this far apart. */
const piece = { gapMs: 40, most: 20 }

/** Waits for the rest of what is being drawn. */
export const settle = (display: Display): Effect.Effect<void> =>
  Effect.gen(function* () {
    for (let count = 0; count < piece.most && (yield* prints(display, piece.gapMs)); count++);
    yield* display.caughtUp
  })
