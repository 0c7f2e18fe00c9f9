import * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import type { ScreenOffError } from "../errors.js"
import { gatherFlood } from "../output/gatherFlood.js"
import { batches } from "../output/streams.js"
import type { Display } from "./Display.js"
import { frameMs } from "./Emulator.js"
import type { Screen } from "./Screen.js"
import type { StyledScreen } from "./StyledScreen.js"
import { styledInSlices } from "./styledInSlices.js"

const follower = (display: Display, screen: Screen): Effect.Effect<[StyledScreen] | undefined> => {
  const { raw, changes } = display.output
  let seen: { readonly end: number; readonly cols: number; readonly rows: number } | undefined
  const hasChanged = (): boolean =>
    seen === undefined || raw.end > seen.end || screen.size.cols !== seen.cols || screen.size.rows !== seen.rows
  const isWhole = (): boolean => !screen.modes.frameOpen || display.hasEnded

  return Effect.gen(function* () {
    yield* changes.until(() => hasChanged() || display.hasEnded)
    if (!hasChanged()) return undefined
    if (seen !== undefined) yield* gatherFlood(raw, seen.end)
    const { end } = raw
    yield* display.caughtUp
    if (!isWhole()) yield* changes.within(frameMs, isWhole)
    seen = { end: screen.isCaughtUp ? raw.end : end, ...screen.size }
    return [yield* styledInSlices(screen)]
  })
}

/** The screen now, and after each change until exit. A slow reader skips to the latest, and never holds the program. */
export const followScreen = (display: Display): Stream.Stream<StyledScreen, ScreenOffError> =>
  batches(Effect.map(display.liveScreen("Following the screen"), (screen) => follower(display, screen)))
