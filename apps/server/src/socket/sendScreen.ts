import type { Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { serverLimits } from "../limits.js"
import type { Terminals } from "../terminals/Terminals.js"
import type { Closing, Connection } from "./Connection.js"
import { batching, cursorFrame, snapshotFrame, textFrames } from "./frames.js"

/**
 * Sends a snapshot and then live output, until the program exits. It starts over when the client has fallen out of
 * the buffer, after a restart, and after a resize, since no two emulators rewrap their rows alike.
 */
export const sendScreen = (
  { owner, launcher }: Terminals,
  session: Session,
  connection: Connection,
): Effect.Effect<void, Closing> =>
  Effect.gen(function* () {
    const events = yield* owner.events
    const { restarts } = yield* session.info
    // To watch another program's session must change nothing for that program.
    const options = { scrollback: serverLimits.scrollback, answerQueries: launcher !== undefined }
    const { text, cursor, size, dropped } = yield* Effect.orDie(session.snapshot(options))
    yield* connection.send([snapshotFrame(size, dropped > 0), ...textFrames(text), cursorFrame(cursor, 0)])

    const changed = events.pipe(
      Stream.filter(({ info }) => info.id === session.id),
      Stream.filter(
        ({ info }) => info.size.cols !== size.cols || info.size.rows !== size.rows || info.restarts !== restarts,
      ),
      Stream.concat(Stream.never),
      Stream.runHead,
      Effect.ignore,
    )
    let outcome: "exited" | "stale" = "exited"
    const follow = session.stream({ mode: "lossy", cursor, ...batching }).pipe(
      Stream.orDie,
      Stream.runForEachWhile(({ text, dropped }) => {
        if (dropped > 0) outcome = "stale"
        return dropped > 0 ? Effect.succeed(false) : Effect.as(connection.send(textFrames(text)), true)
      }),
      Effect.map(() => outcome),
    )
    return yield* Effect.raceFirst(follow, Effect.as(changed, "stale"))
  }).pipe(Effect.scoped, Effect.repeat({ while: (outcome) => outcome === "stale" }), Effect.asVoid)
