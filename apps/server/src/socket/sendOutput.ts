import type { Output, Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { type Closing, type Connection, closings } from "./Connection.js"
import { batching, cursorFrame, textFrames } from "./frames.js"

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
      .stream({ mode: "shared", cursor: start, ...batching })
      .pipe(Stream.orDie, Stream.runForEach(sendPiece))
  })
