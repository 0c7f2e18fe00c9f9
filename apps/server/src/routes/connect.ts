import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import { badTicket } from "../access/admit.js"
import type { Caller } from "../access/Caller.js"
import { type ApiError, refuse } from "../api/errors.js"
import { acceptOnBun } from "../socket/bunConnection.js"
import { acceptOnNode } from "../socket/nodeConnection.js"
import { relay } from "../socket/relay.js"
import { callersTerminals } from "../terminals/Terminals.js"

const parseCursor = (text: string | undefined): Effect.Effect<number | undefined, ApiError> => {
  if (text === undefined) return Effect.succeed(undefined)
  return /^(-1|\d+)$/.test(text) && Number.isSafeInteger(Number(text))
    ? Effect.succeed(Number(text))
    : Effect.fail(refuse("invalid", "The cursor must be a whole number, or -1 to replay nothing."))
}

const acceptorFor = Effect.flatMap(HttpServerRequest, (request) => {
  const { upgrade, connection, "sec-websocket-key": key, "sec-websocket-version": version } = request.headers
  if (upgrade?.toLowerCase() !== "websocket" || !/\bupgrade\b/i.test(connection ?? ""))
    return Effect.fail(refuse("upgradeRequired", "This route is a WebSocket. Connect with a WebSocket client."))
  if (request.method !== "GET" || version !== "13" || !/^[+/0-9A-Za-z]{22}==$/.test(key ?? ""))
    return Effect.fail(refuse("invalid", "The handshake must be a GET with Sec-WebSocket-Version 13 and a valid key."))
  const accept = acceptOnNode(request) ?? acceptOnBun(request)
  return accept === undefined
    ? Effect.fail(refuse("unsupported", "Sockets need the routes to be served by NodeHttpServer or BunHttpServer."))
    : Effect.succeed(accept)
})

/** `GET /pty/:id/connect`. It returns once the socket is gone, since the platform then writes a response to it. */
export const connect = (
  id: string,
  query: { readonly ticket?: string | undefined; readonly cursor?: string | undefined },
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
      const accept = yield* acceptorFor
      // Its place is free as soon as it is told to close, so a slow reader can come straight back.
      const gone = yield* Effect.gen(function* () {
        const closing = yield* shared.connections.enter({ principal, project, id })
        if (query.ticket !== undefined && !shared.tickets.use(query.ticket)) return yield* Effect.fail(badTicket)
        return yield* Scope.extend(relay(accept, session, cursor, closing), socketScope)
      }).pipe(Effect.scoped)
      yield* gone
      return HttpServerResponse.empty()
    }),
  )
