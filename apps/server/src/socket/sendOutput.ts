import type { Output, Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { serverLimits } from "../limits.js"
import { type Closing, type Connection, closings } from "./Connection.js"

/** Typing, and the redraws that it causes, stay under `after` and are never held. */
const gather = { ms: 16, after: 4_096 }

/** A trip through the stream costs far more than a frame does, so a flood goes several frames at a time. */
const batchLength = 16 * serverLimits.frameBytes

/** Cuts text into frames. None ends in the first half of a surrogate pair, which UTF-8 could not carry. */
const textFrames = (text: string): Array<string> => {
  const frames: Array<string> = []
  // A unit takes at most three bytes.
  const length = Math.floor(serverLimits.frameBytes / (Buffer.byteLength(text) === text.length ? 1 : 3))
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + length
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end--
    frames.push(text.slice(start, end))
  }
  return frames
}

const cursorFrame = (cursor: number, dropped: number): Uint8Array =>
  Buffer.from(`\0${JSON.stringify(dropped > 0 ? { cursor, dropped } : { cursor })}`)

/**
 * Sends the replay up to the cursor `seam`, the cursor frame, and then live output until the program exits. With no
 * cursor asked for, the replay is all that is kept; with -1, there is none.
 */
export const sendOutput = (
  session: Session,
  connection: Connection,
  asked: number | undefined,
  seam: number,
): Effect.Effect<void, Closing> =>
  Effect.gen(function* () {
    const start = asked === -1 ? seam : Math.min(asked ?? 0, seam)
    let phase: "opening" | "replay" | "live" = start === seam ? "live" : "opening"
    let missed = 0

    const sendPiece = ({ text, cursor, dropped }: Output): Effect.Effect<void, Closing> => {
      if (phase === "opening") {
        phase = "replay"
        missed = asked === undefined ? 0 : dropped
      } else if (dropped > 0) return Effect.fail(closings.slowReader)
      if (phase === "live" || cursor < seam) return connection.send(textFrames(text))
      // Cut at the seam, since a viewer answers the queries in live output and not those in a replay.
      phase = "live"
      const live = Math.min(cursor - seam, text.length)
      return connection.send([
        ...textFrames(text.slice(0, text.length - live)),
        cursorFrame(cursor - live, missed),
        ...textFrames(text.slice(text.length - live)),
      ])
    }

    if (phase === "live") yield* connection.send([cursorFrame(seam, 0)])
    // One stream carries both, so that the program is paced during the replay too.
    yield* session
      .stream({ mode: "shared", cursor: start, maxLength: batchLength, gather })
      .pipe(Stream.orDie, Stream.runForEach(sendPiece))
  })
