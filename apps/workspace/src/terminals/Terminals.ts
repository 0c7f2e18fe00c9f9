import type {
  DriverError,
  InvalidArgumentError,
  Key,
  SessionNotFoundError,
  SpawnFailure,
  TerminateError,
  TypeFailure,
  WriteError,
} from "@ptyard/core"
import type * as Effect from "effect/Effect"
import type { ProjectCommand } from "../commands/ProjectCommand.js"
import type { RunFailure } from "../commands/runCommand.js"
import type { TerminalInfo } from "./protocol.js"

/** A size as a browser measures it. It is floored and clamped, never refused; 0 or none means 80×24. */
export interface LooseSize {
  readonly cols?: number | null | undefined
  readonly rows?: number | null | undefined
}

/** Where a terminal starts, and how large. */
export interface StartOptions {
  /** The conversation's current directory, which is `${pwd}`. By default the root. */
  readonly directory?: string | undefined
  readonly size?: LooseSize | undefined
  /** Starts bash, whatever the user's shell is. */
  readonly forceBash?: boolean | undefined
}

/** What shell to create. */
export interface CreateOptions extends StartOptions {
  /** By default the current directory. A relative path starts at the root. */
  readonly cwd?: string | undefined
  /** By default `Terminal N`. */
  readonly title?: string | undefined
}

/** A stretch of a terminal's raw output, and how the terminal stands. */
export interface TerminalOutput {
  readonly data: string
  /** Where the next read starts. */
  readonly cursor: number
  readonly running: boolean
  readonly exitCode: number | null
}

/** A conversation's terminals, by name: 1–80 of `A-Za-z0-9._:-`. */
export interface Terminals {
  /** Starts an interactive shell. A running name gives that terminal; a finished one starts afresh. */
  create(name: string, options?: CreateOptions): Effect.Effect<TerminalInfo, SpawnFailure>
  /** Types a command into a new shell. A known name is restarted in place and keeps its cursor, and if running its size. */
  run(name: string, command: ProjectCommand, options?: StartOptions): Effect.Effect<TerminalInfo, RunFailure>
  /** Sends text exactly as given. Waits while the terminal is full. */
  input(name: string, data: string): Effect.Effect<void, SessionNotFoundError | InvalidArgumentError | WriteError>
  /** Presses a key, such as `"Enter"` or `"Ctrl+C"`. */
  key(name: string, key: string | Key): Effect.Effect<void, SessionNotFoundError | TypeFailure>
  resize(name: string, size: LooseSize): Effect.Effect<void, SessionNotFoundError | InvalidArgumentError | DriverError>
  /** Raw output from a cursor (default 0), at most `max` UTF-16 units (default 20,000). */
  read(
    name: string,
    cursor?: number,
    max?: number,
  ): Effect.Effect<TerminalOutput, SessionNotFoundError | InvalidArgumentError>
  /** The cursor at the end of the output so far. */
  endCursor(name: string): Effect.Effect<number, SessionNotFoundError>
  /** Every terminal's kept output. */
  readonly replay: Effect.Effect<ReadonlyArray<{ readonly terminalId: string; readonly data: string }>>
  /** Waits for output after a cursor, for at most 120 s whatever `timeoutMs` is. Interrupt it to abort. */
  waitForOutput(
    name: string,
    cursor: number,
    timeoutMs?: number,
  ): Effect.Effect<"output" | "exit" | "timeout", SessionNotFoundError | InvalidArgumentError>
  /** Oldest first. */
  readonly list: Effect.Effect<ReadonlyArray<TerminalInfo>>
  /** Ends a running terminal, which keeps its output. Forgets a finished one. */
  kill(name: string): Effect.Effect<void, SessionNotFoundError | TerminateError>
  /** Ends and forgets every terminal. */
  readonly killAll: Effect.Effect<void, TerminateError>
}
