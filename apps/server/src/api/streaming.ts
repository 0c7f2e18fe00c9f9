// What a response needs that stays open and is sent piece by piece.
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"

/** Proxies drop a quiet connection, and `Bun.serve` does after 10 s. */
export const heartbeat = (text: string): Stream.Stream<string> =>
  Stream.repeatEffect(Effect.delay(Effect.succeed(text), "8 seconds"))

/** Headers that keep a proxy from holding pieces back. */
export const unbuffered = { "cache-control": "no-store, no-transform", "x-accel-buffering": "no" }
