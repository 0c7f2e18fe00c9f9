import { IncomingMessage } from "node:http"
import type { Socket } from "node:net"
import type { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as Effect from "effect/Effect"
import { WebSocket, WebSocketServer } from "ws"
import { serverLimits } from "../limits.js"
import { type Accept, type Closing, type Connection, closings } from "./Connection.js"
import { Pings } from "./Pings.js"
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
 * The close frame may be far behind, and ws's own timer would cut off a client that is working its way there.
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

/** A stall is counted in ticks, so that a time for which the server itself was held up counts as only one. */
const tickMs = 250

const connectionOf = (socket: WebSocket, transport: Socket): Connection => {
  const pings = new Pings(socket)
  return {
    send: (frames, how) =>
      Effect.async((resume) => {
        if (frames.length === 0) return resume(Effect.void)
        let silentTicks = 0
        const tick = (): void => {
          if (++silentTicks * tickMs >= serverLimits.stallSeconds * 1_000) finish(Effect.fail(closings.slowReader))
        }
        const stall = how === "patiently" ? undefined : setInterval(tick, tickMs)
        let sent = 0
        const sendWhatFits = (): void => {
          transport.cork()
          for (let frame = frames[sent]; frame !== undefined && pings.admit(frame); frame = frames[sent])
            socket.send(frame, ++sent === frames.length ? onTaken : undefined)
          transport.uncork()
        }
        const onPong = (): void => {
          silentTicks = 0
          sendWhatFits()
        }
        // After an error, `closed` is about to complete. If the client has only half closed, `guardSocket` sees to that.
        const onTaken = (error?: Error): void => (error ? stop() : finish(Effect.void))
        const stop = (): void => {
          clearInterval(stall)
          socket.off("pong", onPong)
        }
        const finish = (outcome: Effect.Effect<void, Closing>): void => {
          stop()
          resume(outcome)
        }
        socket.on("pong", onPong)
        sendWhatFits()
        return Effect.sync(stop)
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
