// The daemon's half of `attach`: after the upgrade, a connection is the terminal's bytes, both ways.
import { IncomingMessage } from "node:http"
import type { Socket } from "node:net"
import { HttpServerRequest, ParsedSearchParams } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import { InvalidArgumentError, type Session } from "@ptyard/core"
import type { DaemonRoute } from "@ptyard/server/internal"
import * as Effect from "effect/Effect"
import * as Runtime from "effect/Runtime"
import * as Stream from "effect/Stream"

const switched = "HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: ptyard\r\n\r\n"
const toAlternateScreen = "\x1b[?1049h"
const fullReset = "\x1bc"

/** The platform writes a response even now. One with a body would wait for ever for the closed socket to take it. */
const gone = HttpServerResponse.empty()

/** Lines above the screen that a person can scroll back to, when attaching. */
const scrollback = 1_000
const pieceLength = 65_536

const send = (socket: Socket, text: string): Effect.Effect<void> =>
  Effect.suspend(() =>
    socket.write(text) ? Effect.void : Effect.async((resume) => void socket.once("drain", () => resume(Effect.void))),
  )

/** For a full-screen program, only its screen is drawn, so that the person's own is still there after they detach. */
const firstDrawing = (session: Session) =>
  Effect.map(session.snapshot({ scrollback }), ({ text, cursor }) => {
    const alternate = text.indexOf(toAlternateScreen)
    return { text: alternate < 0 ? `\r\x1b[J${text}` : text.slice(alternate), cursor }
  })

/** The program never waits for a viewer. One that falls out of the buffer is sent the screen as it is by then. */
const showOutput = (session: Session, socket: Socket, fromStart: boolean) =>
  Effect.gen(function* () {
    let { text, cursor } = fromStart ? { text: "", cursor: 0 } : yield* firstDrawing(session)
    for (let isBehind = true; isBehind; ) {
      yield* send(socket, text)
      isBehind = false
      yield* Stream.runForEachWhile(session.stream({ cursor, mode: "lossy", maxLength: pieceLength }), (piece) => {
        isBehind = piece.dropped > 0
        return isBehind ? Effect.succeed(false) : Effect.as(send(socket, piece.text), true)
      })
      if (!isBehind) return
      const snapshot = yield* session.snapshot({ scrollback: 0 })
      text = fullReset + snapshot.text
      cursor = snapshot.cursor
    }
  })

/** Completes when the person has gone, and all that they typed has been handed on. */
const passInput = (session: Session, socket: Socket): Effect.Effect<void> =>
  Effect.flatMap(Effect.runtime(), (runtime) =>
    Effect.async((resume) => {
      socket.on("data", (keys: Buffer) => {
        // A program that has ended takes nothing, and the output's end says so.
        const write = Runtime.runFork(runtime)(Effect.ignore(session.write(keys)))
        if (write.unsafePoll() !== null) return
        socket.pause()
        write.addObserver(() => socket.resume())
      })
      socket.once("end", () => resume(Effect.void)).once("close", () => resume(Effect.void))
    }),
  )

export const attach: DaemonRoute = ({ requested }) =>
  Effect.gen(function* () {
    const { name, fromStart } = yield* ParsedSearchParams
    const session = yield* (yield* requested).owner.get(String(name))
    const { source, headers } = yield* HttpServerRequest
    if (!(source instanceof IncomingMessage) || headers.upgrade !== "ptyard")
      return yield* new InvalidArgumentError({ field: "upgrade", message: "This route is for ptyard attach." })
    const { socket } = source
    if (socket.destroyed || socket.readableEnded) return gone
    socket.write(switched)
    const output = showOutput(session, socket, fromStart === "true").pipe(
      Effect.andThen(Effect.async((resume) => void socket.end(() => resume(Effect.void)))),
    )
    yield* Effect.ensuring(
      Effect.raceFirst(output, passInput(session, socket)),
      Effect.sync(() => socket.destroy()),
    )
    return gone
  })
