import { IncomingMessage } from "node:http"
import type { Socket } from "node:net"
import type { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as Effect from "effect/Effect"
import { WebSocket, WebSocketServer } from "ws"
import { serverLimits } from "../limits.js"
import { type Accept, type Connection, closings } from "./Connection.js"
import { serverOf } from "./upgradeGuard.js"

/** ws refuses some input by itself, under codes that this protocol does not have. */
const refusedByWs: Readonly<Record<number, string>> = { 1007: "NotUtf8", 1009: "TooLarge" }

class TerminalSocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    if (this.readyState === this.OPEN) {
      const cutOff = setTimeout(() => this.terminate(), serverLimits.closingSeconds * 1_000)
      this.on("pong", () => cutOff.refresh()).once("close", () => clearTimeout(cutOff))
    }
    const why = refusedByWs[code ?? 0]
    const refusal = why === undefined ? undefined : closings.inputRefused(why)
    super.close(refusal?.code ?? code, refusal?.reason ?? reason)
  }
}

/**
 * The close frame may be megabytes behind, and ws's own timer would cut off a client that is working through them.
 * `TerminalSocket` has one in its place. `@types/ws` lacks the option.
 */
const noCloseTimer = { closeTimeout: 2 ** 31 - 1 }

const handshakes = new WebSocketServer({
  noServer: true,
  clientTracking: false,
  maxPayload: serverLimits.bodyBytes,
  WebSocket: TerminalSocket,
  ...noCloseTimer,
})

const ignore = (): void => {}

const connectionOf = (socket: WebSocket, transport: Socket): Connection => {
  let stall: NodeJS.Timeout | undefined
  let sincePing = 0
  // The kernel takes megabytes at a time, so a slow client looks stalled from here. Its pongs show that it reads.
  socket.on("pong", () => stall?.refresh())
  const stopWatching = (): void => {
    clearTimeout(stall)
    stall = undefined
  }
  return {
    send: (frames, how) =>
      Effect.async((resume) => {
        if (frames.length === 0) return resume(Effect.void)
        if (how !== "patiently")
          stall = setTimeout(() => resume(Effect.fail(closings.slowReader)), serverLimits.stallSeconds * 1_000)
        const onTaken = (error?: Error): void => {
          stopWatching()
          // After an error, `closed` is about to complete. If the client has only half closed, `guardSocket` sees to that.
          if (!error) resume(Effect.void)
        }
        transport.cork()
        for (const [index, frame] of frames.entries()) {
          const bytes = Buffer.byteLength(frame)
          if (sincePing + bytes > serverLimits.frameBytes) {
            sincePing = 0
            socket.ping()
          }
          sincePing += bytes
          socket.send(frame, index === frames.length - 1 ? onTaken : undefined)
        }
        transport.uncork()
        return Effect.sync(stopWatching)
      }),
    closed: Effect.async((resume) => {
      if (socket.readyState === socket.CLOSED) resume(Effect.void)
      else socket.once("close", () => resume(Effect.void))
    }),
    close: ({ code, reason }) => socket.close(code, reason),
    destroy: () => socket.terminate(),
  }
}

/** For a request that came through `node:http`, on Node or on Bun, to a server that listens for upgrades. */
export const acceptOnNode = ({ source }: HttpServerRequest): Accept | undefined => {
  if (!(source instanceof IncomingMessage)) return undefined
  if (serverOf(source.socket)?.listenerCount("upgrade") === 0) return undefined
  return (onInput) =>
    Effect.async((resume) => {
      // If the client has gone, ws closes the socket and never calls back.
      if (source.socket.destroyed) return resume(Effect.succeed(undefined))
      source.socket.once("close", () => resume(Effect.succeed(undefined)))
      handshakes.handleUpgrade(source, source.socket, Buffer.alloc(0), (socket) => {
        // ws answers a broken frame with a close frame of its own.
        socket.on("error", ignore)
        socket.on("message", onInput)
        resume(Effect.succeed(connectionOf(socket, source.socket)))
      })
    })
}
