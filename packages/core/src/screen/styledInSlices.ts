import * as Effect from "effect/Effect"
import { TimeSlices } from "../TimeSlices.js"
import type { Screen } from "./Screen.js"
import type { StyledRun, StyledScreen } from "./StyledScreen.js"

/** The screen of this moment. A large one in many colours takes seconds to work out, so other sessions get turns. */
export const styledInSlices = (screen: Screen): Effect.Effect<StyledScreen> =>
  Effect.gen(function* () {
    const slices = new TimeSlices()
    const copy = screen.styledBy((rows, y) => rows.runsLater(y))
    const rows: Array<Array<StyledRun>> = []
    for (const runs of copy.rows) {
      if (slices.isUp) yield* slices.next
      rows.push(runs())
    }
    return { ...copy, rows }
  })
