// Draws a recording again, and chooses the moments that become frames. Long work yields its progress, from 0 to 1.
import type { StyledScreen } from "@ptyard/core"
import { Replay } from "@ptyard/core/internal"
import type { Cast, CastEvent } from "./Cast.js"
import type { ReelMaker } from "./ReelMaker.js"

/** At most 20 frames a second. */
const frameMs = 50

/** A frame that changes much of the screen stays for longer, which bounds a film's size and the time to draw it. */
const cellsPerMs = 12

/** Output that follows this closely is likely to be the rest of one drawing. */
const burstMs = 12

/** A frame waits no longer than this for a drawing to be whole. */
const patienceMs = 150

function* apply(replay: Replay, event: CastEvent, progress: number): Generator<number> {
  if ("size" in event) replay.resize(event.size)
  else for (let rest = replay.draw(event.output); rest !== ""; rest = replay.draw(rest)) yield progress
  yield progress
}

/** The screen as the recording leaves it. */
export function* lastScreenOf({ size, events }: Cast): Generator<number, StyledScreen> {
  const replay = new Replay(size)
  for (const [index, event] of events.entries()) yield* apply(replay, event, index / events.length)
  return replay.screen
}

/** Adds a recording's frames to a reel. Each screen goes through `edit` first. */
export function* addFrames(
  { size, events }: Cast,
  maker: ReelMaker,
  edit = (screen: StyledScreen): StyledScreen => screen,
): Generator<number, void> {
  const replay = new Replay(size)
  let freeAt = 0
  let dueAt: number | undefined
  const take = (at: number): void => {
    freeAt = at + Math.max(frameMs, maker.add(edit(replay.screen), at) / cellsPerMs)
    dueAt = undefined
  }
  if (events[0]?.at !== 0) maker.add(edit(replay.screen), 0)
  for (const [index, event] of events.entries()) {
    yield* apply(replay, event, index / events.length)
    const [at, nextAt] = [Math.max(event.at, freeAt), events[index + 1]?.at ?? Infinity]
    dueAt ??= at
    const isWhole = nextAt - event.at >= burstMs && !replay.isHalfDrawn
    if (nextAt > at && (isWhole || nextAt - dueAt > patienceMs)) take(at)
  }
}
