import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import type { Session } from "@ptyard/core"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import { badTicket } from "../access/admit.js"
import type { Caller } from "../access/Caller.js"
import { type ApiError, refuse } from "../api/errors.js"
import type { ConnectQuery } from "../api/schemas.js"
import { serverLimits } from "../limits.js"
import { acceptOnBun } from "../socket/bunConnection.js"
import { type Connection, closings } from "../socket/Connection.js"
import { acceptOnNode } from "../socket/nodeConnection.js"
import { relay } from "../socket/relay.js"
import { sendOutput } from "../socket/sendOutput.js"
import { sendScreen, type Viewer } from "../socket/sendScreen.js"
import { callersTerminals, type Terminals } from "../terminals/Terminals.js"

const parseCursor = (text: string | undefined): Effect.Effect<number | undefined, ApiError> => {
  if (text === undefined) return Effect.succeed(undefined)
  return /^(-1|\d+)$/.test(text) && Number.isSafeInteger(Number(text))
    ? Effect.succeed(Number(text))
    : Effect.fail(refuse("invalid", "The cursor must be a whole number, or -1 to replay nothing."))
}

/** Undefined for a client of the replay. */
const parseViewer = (
  { snapshot, scrollback }: typeof ConnectQuery.Type,
  cursor: number | undefined,
): Effect.Effect<Viewer | undefined, ApiError> => {
  const most = serverLimits.scrollback
  if (scrollback !== undefined && !(/^\d+$/.test(scrollback) && Number(scrollback) <= most))
    return Effect.fail(refuse("invalid", `The scrollback must be a whole number from 0 to ${most}.`))
  const viewer = {
    scrollback: Number(scrollback ?? most),
    isTerminal: snapshot === "terminal",
    cursor: cursor === -1 ? undefined : cursor,
  }
  return Effect.succeed(snapshot === "true" || viewer.isTerminal ? viewer : undefined)
}

const noSockets = refuse(
  "unsupported",
  'This server takes no WebSocket. Serve the routes with NodeHttpServer or BunHttpServer, or with createHandler and server.on("upgrade", handler.upgrade).',
)

const acceptorFor = Effect.flatMap(HttpServerRequest, (request) => {
  const accept = acceptOnNode(request) ?? acceptOnBun(request)
  // This comes first: a browser cannot see why a handshake failed, and asks again with a plain request.
  if (accept === undefined) return Effect.fail(noSockets)
  const { upgrade, connection, "sec-websocket-key": key, "sec-websocket-version": version } = request.headers
  if (upgrade?.toLowerCase() !== "websocket" || !/\bupgrade\b/i.test(connection ?? ""))
    return Effect.fail(refuse("upgradeRequired", "This route is a WebSocket. Connect with a WebSocket client."))
  if (request.method !== "GET" || version !== "13" || !/^[+/0-9A-Za-z]{22}==$/.test(key ?? ""))
    return Effect.fail(refuse("invalid", "The handshake must be a GET with Sec-WebSocket-Version 13 and a valid key."))
  return Effect.succeed(accept)
})

/** Chosen before the handshake, so that whatever is printed once the client sees its socket open is live. */
const chooseSender = (terminals: Terminals, session: Session, cursor: number | undefined, viewer: Viewer | undefined) =>
  Effect.gen(function* () {
    if (viewer) return (connection: Connection) => sendScreen(terminals, session, connection, viewer)
    const seam = yield* terminals.shared.conventions.clientsAnswer ? session.leaveQueriesToViewer : session.cursor
    return (connection: Connection) => sendOutput(session, connection, cursor, seam)
  })

/** `GET /pty/:id/connect`. It returns once the socket is gone, since the platform then writes a response to it. */
export const connect = (
  id: string,
  query: typeof ConnectQuery.Type,
): Effect.Effect<HttpServerResponse.HttpServerResponse, ApiError, Caller | HttpServerRequest> =>
  Effect.scopedWith((socketScope) =>
    Effect.gen(function* () {
      const terminals = yield* callersTerminals
      const { principal, project, shared } = terminals
      const session = yield* Effect.mapError(terminals.getConnectable(id), (unknown) =>
        // A ticket dies with its terminal.
        query.ticket === undefined ? unknown : badTicket,
      )
      const cursor = yield* parseCursor(query.cursor)
      const viewer = yield* parseViewer(query, cursor)
      const accept = yield* acceptorFor
      // Its place is free as soon as it is told to close, so a slow reader can come straight back.
      const gone = yield* Effect.gen(function* () {
        const closing = yield* shared.connections.enter({ principal, project, id })
        if (query.ticket !== undefined && !shared.tickets.use(query.ticket)) return yield* Effect.fail(badTicket)
        const send = yield* chooseSender(terminals, session, cursor, viewer)
        const onReplaced = () => Deferred.unsafeDone(closing, Effect.succeed(closings.replaced))
        const writer = query.writer === undefined ? undefined : shared.writers.resume(id, query.writer, onReplaced)
        return yield* Scope.extend(relay(accept, session, send, closing, writer), socketScope)
      }).pipe(Effect.scoped)
      yield* gone
      return HttpServerResponse.empty()
    }),
  )
