import type { Reach, Size } from "../driver/PtyDriver.js"

/** A registry's rules. Start from a preset, and override any value. */
export interface Rules {
  /** Slots in all. A pending spawn takes one. */
  readonly maxSessions: number
  readonly maxSessionsPerOwner: number
  /**
   * `keep`: a finished session holds its slot until a spawn needs it. `remove`: it goes at exit.
   * `keepLast`: each owner keeps that many, and they hold no slot; with `forSeconds` only for that long, and with
   * `inAll` only that many of all owners together.
   */
  readonly finished:
    | "keep"
    | "remove"
    | { readonly keepLast: number; readonly forSeconds?: number | undefined; readonly inAll?: number | undefined }
  /** Raw output kept per session, in UTF-16 units. History in memory keeps as much again. */
  readonly maxOutput: number
  /** One write: UTF-16 units of a string, or bytes. */
  readonly maxWrite: number
  /** All the writes that a program has not yet taken, measured in the same way. */
  readonly maxBacklog: number
  /** Hex digits of a generated id, after `pty_`. */
  readonly idDigits: number
  readonly size: Size
  /** The least number of columns or rows. */
  readonly minSize: number
  /** For a directory outside the project. A guard against mistakes, not a sandbox. */
  readonly outsideProject: "allow" | "ask" | "refuse"
  /** `inherit`: the machine's variables. `minimal`: a safe few of them. `fixed`: the same everywhere, but for `HOME`. */
  readonly environment: "inherit" | "minimal" | "fixed"
  /** The value of `TERM` for a spawn that gives none. The screen emulates `xterm-256color`. */
  readonly term: string
  /** `live` gives lines, search, pattern waits and answers to queries. `off` is a plain relay. */
  readonly screen: "live" | "off"
  /** Lines have a tab where the program printed one and nothing overwrote it, and not the blanks that it made. */
  readonly keepTabs: boolean
  readonly reach: Reach
  /** Time between SIGTERM and SIGKILL. */
  readonly graceMs: number
  /** Has bash, zsh, fish and sh mark their commands, so that a wait can give each one's exit code. */
  readonly shellIntegration: boolean
}

const agent: Rules = {
  maxSessions: 25,
  maxSessionsPerOwner: 5,
  finished: "keep",
  maxOutput: 1_000_000,
  maxWrite: 65_536,
  maxBacklog: 1_048_576,
  idDigits: 8,
  size: { cols: 120, rows: 40 },
  minSize: 1,
  outsideProject: "ask",
  environment: "minimal",
  term: "xterm-256color",
  screen: "live",
  keepTabs: true,
  reach: "tree",
  graceMs: 1_000,
  shellIntegration: true,
}

const embedder: Rules = {
  ...agent,
  maxSessions: 1_024,
  maxSessionsPerOwner: 1_024,
  size: { cols: 80, rows: 24 },
  outsideProject: "allow",
  environment: "inherit",
  keepTabs: false,
  shellIntegration: false,
}

const relay: Rules = { ...embedder, outsideProject: "refuse", screen: "off", reach: "session" }

/** Ready-made rules: for AI agents, for an HTTP server, for a front end's named terminals, and the default. */
export const presets: Readonly<Record<"default" | "agent" | "server" | "workspace", Rules>> = {
  default: embedder,
  agent,
  server: {
    ...relay,
    maxSessions: 64,
    maxSessionsPerOwner: 64,
    finished: "remove",
    maxOutput: 2_097_152,
    maxWrite: 131_072,
    maxBacklog: 131_072,
    idDigits: 32,
  },
  workspace: { ...relay, maxSessionsPerOwner: 16, finished: { keepLast: 32 }, maxOutput: 200_000, minSize: 2 },
}
