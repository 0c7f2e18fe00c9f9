/** The server's own bounds. Those on terminals, output and input are core's `presets.server`. */
export const serverLimits = {
  socketsPerTerminal: 8,
  /** Open sockets and event streams together. */
  connections: 128,
  /** Clients whose input is counted, so that they can resume it. */
  writers: 1_024,
  tickets: 1_024,
  ticketSeconds: 60,
  /** Terminals that have exited and can still be connected to, and for how long, unless the page is served. */
  endedTerminals: 64,
  endedSeconds: 60,
  /** How long a reader may take nothing while output waits. */
  stallSeconds: 5,
  /** How long a socket that has been told to close may take nothing, before it is cut off. */
  closingSeconds: 30,
  /** How long a stopping server waits for a client to take its last word. */
  farewellMs: 500,
  /** Output in one frame, and between two pings. A reader shows progress in steps of this size. */
  frameBytes: 16_384,
  /** Output waits while a client owes this many pongs. ws's client hangs up when 60 of its own are not yet written. */
  unansweredPings: 48,
  /** Lines above the screen in a snapshot. */
  scrollback: 10_000,
  title: 200,
  arguments: 64,
  /** Characters of the command, the directory or one argument. */
  argument: 4_096,
  variables: 128,
  /** Characters of a variable's name or value. */
  variable: 8_192,
  bodyBytes: 2_097_152,
} as const
