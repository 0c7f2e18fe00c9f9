import type { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { serverLimits } from "../limits.js"
import { type Accept, type Closing, closings, type Frame } from "./Connection.js"

interface BunSocket {
  send(frame: Frame): number
  getBufferedAmount(): number
  close(code: number, reason: string): void
  terminate(): void
}

/** What `BunHttpServer` keeps on its requests, and what its WebSocket handlers expect to find on a socket. */
interface BunRequest {
  readonly bunServer?: {
    upgrade(
      request: unknown,
      options: {
        readonly data: {
          readonly deferred: Deferred.Deferred<BunSocket>
          readonly closeDeferred: Deferred.Deferred<void, unknown>
          run(message: string | Uint8Array): void
        }
      },
    ): boolean
  }
}

/** `BunHttpServer` installs no drain handler, so while the kernel is full there is nothing to do but look again. */
const drained = (socket: BunSocket, stallMs: number): Effect.Effect<void, Closing> =>
  Effect.gen(function* () {
    let waitedMs = 0
    for (let waiting = socket.getBufferedAmount(); waiting > 0; ) {
      if (waitedMs >= stallMs) return yield* Effect.fail(closings.slowReader)
      const pauseMs = Math.min(Math.max(waitedMs, 1), 50)
      yield* Effect.sleep(pauseMs)
      const left = socket.getBufferedAmount()
      waitedMs = left < waiting ? 0 : waitedMs + pauseMs
      waiting = left
    }
  })

/** For a request that came through `Bun.serve`, as `BunHttpServer` from `@effect/platform-bun` runs it. */
export const acceptOnBun = (request: HttpServerRequest): Accept | undefined => {
  const { bunServer } = request as BunRequest
  if (bunServer === undefined) return undefined
  return (onInput) =>
    Effect.gen(function* () {
      const deferred = yield* Deferred.make<BunSocket>()
      const closeDeferred = yield* Deferred.make<void, unknown>()
      const run = (message: string | Uint8Array) =>
        onInput(typeof message === "string" ? Buffer.from(message) : message)
      if (!bunServer.upgrade(request.source, { data: { deferred, closeDeferred, run } })) return undefined
      const socket = yield* deferred
      return {
        send: (frames, how) =>
          Effect.suspend(() => {
            for (const frame of frames) socket.send(frame)
            return drained(socket, how === "patiently" ? Infinity : serverLimits.stallSeconds * 1_000)
          }),
        closed: Effect.ignore(closeDeferred),
        close: ({ code, reason }) => socket.close(code, reason),
        destroy: () => socket.terminate(),
      }
    })
}
