import type * as Effect from "effect/Effect"

/** Output as text, or the cursor as bytes. */
export type Frame = string | Uint8Array

/** A close frame. */
export interface Closing {
  readonly code: number
  readonly reason: string
}

/** Every way that the server closes a socket. */
export const closings = {
  exited: (exitCode: number): Closing => ({ code: 1000, reason: `exited ${exitCode}` }),
  deleted: { code: 1000, reason: "deleted" },
  shutdown: { code: 1001, reason: "server stopping" },
  revoked: { code: 1008, reason: "token revoked" },
  projectRemoved: { code: 1008, reason: "project removed" },
  inputRefused: (why: string): Closing => ({ code: 1008, reason: `input refused: ${why}` }),
  unreachable: { code: 1011, reason: "terminal unreachable" },
  /** The socket that took over may be an attempt that its client has given up, and this one the live one. */
  replaced: { code: 1011, reason: "writer replaced" },
  slowReader: { code: 1013, reason: "slow reader" },
} as const

/**
 * An accepted WebSocket. The platform's own `Socket` will not do: its writes never wait, so a stalled client would
 * be sent output without bound, and could not be told from a healthy one.
 */
export interface Connection {
  /** Completes when the kernel has taken the frames. Fails as `slowReader` if the client stalls, unless sent `patiently`. */
  send(frames: ReadonlyArray<Frame>, how?: "patiently"): Effect.Effect<void, Closing>
  /** Completes when the connection is gone. */
  readonly closed: Effect.Effect<void>
  /** Sends a close frame, after all that is on its way. */
  close(closing: Closing): void
  /** Drops the connection. */
  destroy(): void
}

/** Finishes the handshake. Undefined if the client did not go through with it. */
export type Accept = (onInput: (bytes: Uint8Array) => void) => Effect.Effect<Connection | undefined>
