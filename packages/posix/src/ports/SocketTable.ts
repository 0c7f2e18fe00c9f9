/** A TCP socket that takes connections. */
export interface ListeningSocket {
  readonly port: number
  /** It is bound to loopback, or to every address. */
  readonly isOnLoopback: boolean
  /** Tells it from an earlier or later socket on the same port. */
  readonly id: string
}

/** How one system describes its listening sockets. A table that cannot answer rejects. */
export interface SocketTable {
  /** Everybody's, as far as the system shows them. */
  all(): Promise<Array<ListeningSocket>>
  /** Those that one of these processes has open. */
  heldBy(pids: ReadonlyArray<number>): Promise<Array<ListeningSocket>>
}
