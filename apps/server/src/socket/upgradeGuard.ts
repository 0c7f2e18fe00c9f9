import { IncomingMessage } from "node:http"
import type { Duplex } from "node:stream"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as Effect from "effect/Effect"

/** Closing over input that is still arriving resets the connection, and the client may never see its answer. */
const lingerMs = 1_000

const guarded = new WeakSet<Duplex>()

/**
 * Node lets go of a socket that asks for an upgrade, whether or not it gets one. It then has no error listener, so
 * a reset would end the process, and no timeout, so it would stay half closed for as long as the client liked.
 */
export const guardSocket = (socket: Duplex): void => {
  if (guarded.has(socket)) return
  guarded.add(socket)
  const closeSoon = (): void => {
    socket.resume()
    setTimeout(() => socket.destroy(), lingerMs).unref()
  }
  socket.on("error", () => {})
  socket.once("finish", closeSoon).once("end", closeSoon)
}

/** `guardSocket` for the request in hand, since a daemon's HTTP server is out of our reach. */
export const guardUpgrade: Effect.Effect<void, never, HttpServerRequest> = Effect.map(
  HttpServerRequest,
  ({ source }) => {
    if (source instanceof IncomingMessage && "upgrade" in source && source.upgrade === true) guardSocket(source.socket)
  },
)

/** The HTTP server that accepted a socket. Node's types leave this out. */
export const serverOf = (socket: Duplex): NodeJS.EventEmitter | undefined => Reflect.get(socket, "server")
