import * as Effect from "effect/Effect"

/** The driver's time limits, in milliseconds. */
export interface SupervisorTimeouts {
  /** Until the daemon's first answer on a connection, or its answer about a terminal's state. Default 5 s. */
  readonly connectMs: number
  /** From START until the program runs. Default 5 s. */
  readonly startMs: number
  /** For a program to be ended, on top of its grace. Default 25 s. */
  readonly stopMs: number
  /** A link that carries nothing for this long, not even heartbeats, counts as cut. Default 30 s. */
  readonly silenceMs: number
  /** How long a durable session tries to get back to its daemon. Default 5 s over a socket, 10 min over a command. */
  readonly reconnectMs: number
  /** After a cut, how long the daemon pauses a durable program rather than drop output unread. Default 10 s. */
  readonly holdMs: number
}

export const defaultTimeouts: SupervisorTimeouts = {
  connectMs: 5_000,
  startMs: 5_000,
  stopMs: 25_000,
  silenceMs: 30_000,
  reconnectMs: 5_000,
  holdMs: 10_000,
}

/** A command that fails may only have lost its network. A socket that refuses has lost its daemon. */
export const commandTimeouts: SupervisorTimeouts = { ...defaultTimeouts, reconnectMs: 600_000 }

const longestTimerMs = 2 ** 31 - 1

/**
 * Calls `expire` if the effect takes too long, which must then make it end. Unlike `Effect.timeout`, this works in
 * finalizers, and runs on real time under a test clock.
 */
export const deadline =
  (ms: number, expire: () => void) =>
  <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.acquireUseRelease(
      Effect.sync(() => setTimeout(expire, Math.min(ms, longestTimerMs))),
      () => effect,
      (timer) => Effect.sync(() => clearTimeout(timer)),
    )
