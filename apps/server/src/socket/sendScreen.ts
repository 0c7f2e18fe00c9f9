import type { Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Terminals } from "../terminals/Terminals.js"
import type { Closing, Connection, Frame } from "./Connection.js"
import { batching, cursorFrame, snapshotFrame, textFrames } from "./frames.js"

type Outcome = "exited" | "stale"

/** A client of snapshots. */
export interface Viewer {
  readonly scrollback: number
  /** It is a person's own terminal, which keeps what it has scrolled off, rewraps its rows, and may be suspended. */
  readonly isTerminal: boolean
  /** A terminal that has shown the output up to here needs no snapshot to go on. */
  readonly cursor: number | undefined
}

/**
 * Sends a snapshot and then live output, until the program exits. It starts over when the client has fallen out of
 * the buffer. For all but a terminal it does after a restart and a resize too, since no two emulators rewrap alike.
 */
export const sendScreen = (
  { owner, launcher }: Terminals,
  session: Session,
  connection: Connection,
  { scrollback, isTerminal, cursor: shown }: Viewer,
): Effect.Effect<void, Closing> => {
  const send = (frames: ReadonlyArray<Frame>) => connection.send(frames, isTerminal ? "patiently" : undefined)

  const sendSnapshot = (scrollback: number) =>
    // To watch another program's session must change nothing for that program.
    Effect.tap(Effect.orDie(session.snapshot({ scrollback, answerQueries: launcher !== undefined })), (snapshot) => {
      const { text, cursor, size, dropped } = snapshot
      return send([snapshotFrame(size, dropped > 0), ...textFrames(text), cursorFrame(cursor, 0)])
    })

  const follow = (cursor: number): Effect.Effect<Outcome, Closing> =>
    Effect.suspend(() => {
      let outcome: Outcome = "exited"
      return session.stream({ mode: "lossy", cursor, ...batching }).pipe(
        Stream.orDie,
        Stream.runForEachWhile(({ text, dropped }) => {
          if (dropped > 0) outcome = "stale"
          return dropped > 0 ? Effect.succeed(false) : Effect.as(send(textFrames(text)), true)
        }),
        Effect.map(() => outcome),
      )
    })

  const followSnapshot = (scrollback: number) =>
    Effect.flatMap(sendSnapshot(scrollback), ({ cursor }) => follow(cursor))

  const untilChanged = Effect.gen(function* () {
    const events = yield* owner.events
    const { restarts } = yield* Effect.orDie(session.info)
    const { cursor, size } = yield* sendSnapshot(scrollback)
    const changed = events.pipe(
      Stream.filter(({ info }) => info.id === session.id),
      Stream.filter(
        ({ info }) => info.size.cols !== size.cols || info.size.rows !== size.rows || info.restarts !== restarts,
      ),
      Stream.concat(Stream.never),
      Stream.runHead,
      Effect.ignore,
    )
    return yield* Effect.raceFirst(follow(cursor), Effect.as(changed, "stale" as const))
  }).pipe(Effect.scoped)

  const first = !isTerminal ? untilChanged : shown === undefined ? followSnapshot(scrollback) : follow(shown)
  return Effect.gen(function* () {
    for (let outcome = yield* first; outcome === "stale"; )
      outcome = yield* isTerminal ? followSnapshot(0) : untilChanged
  })
}
