/** What a daemon allows. */
export interface DaemonLimits {
  /** Open connections: one for each terminal, and one more for each host. Default 2,048. */
  readonly connections: number
  /** Time for a new connection to send START or a request. Default 10 s. */
  readonly firstFrameMs: number
  /** Durable programs, running or finished. Default 256. */
  readonly durablePrograms: number
  /** Bytes of output kept for each durable program. Default 4 MiB. */
  readonly keptBytes: number
  /** Time after which a durable program that no host has claimed is ended and forgotten. Default one day. */
  readonly expiryMs: number
}

export const defaultLimits: DaemonLimits = {
  connections: 2_048,
  firstFrameMs: 10_000,
  durablePrograms: 256,
  keptBytes: 4_194_304,
  expiryMs: 86_400_000,
}

/** Input that a program has not taken, at which the daemon stops reading its connection. */
export const queuedInputBytes = 1_048_576

/** Requests whose replies have not left, at which the daemon stops reading their connection. */
export const openRequests = 256

/** Time for a client to take its last frames and hang up, once the daemon has no more use for it. */
export const farewellMs = 2_000
