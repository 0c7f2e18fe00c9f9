import type * as Errors from "../errors.js"
import type { SessionInfo } from "../info/SessionInfo.js"
import type { Line, Position } from "../lines/Line.js"
import type { ScreenView } from "../screen/ScreenView.js"

/** What to wait for. With both `pattern` and `until`, the first to hold ends the wait. Exit always does. */
export interface WaitOptions {
  /** A new line matches, as in `search`. The echo of what was typed does not count. */
  readonly pattern?: string | undefined
  readonly ignoreCase?: boolean | undefined
  /** `input`: the program is blocked reading its terminal. Where that cannot be told, the wait ends as `idle`. */
  readonly until?: "input" | "idle" | "exit" | undefined
  /** The silence that counts as `idle`. Default 500. */
  readonly idleMs?: number | undefined
  /** Default 30,000; may be `Infinity`. A timeout is a reason, not an error, and kills nothing. */
  readonly timeoutMs?: number | undefined
  /** Where to start, in place of the default. */
  readonly from?: Position | undefined
  /** Gives the lines that no earlier wait gave, in place of those since this wait's start. Matching is unchanged. */
  readonly unseen?: boolean | undefined
  /** Past this many UTF-16 units, lines in the middle are left out. The first and last stay whole. Default 1,000,000. */
  readonly maxLength?: number | undefined
}

/** How a wait ended, and what was printed meanwhile. With the screen off, there are no lines. */
export interface WaitResult {
  readonly reason: "pattern" | "input" | "idle" | "exit" | "timeout"
  /** `lines`, joined by newlines. */
  readonly text: string
  /** Whole lines since the wait's start. The unfinished one keeps its blanks up to the cursor. */
  readonly lines: ReadonlyArray<Line>
  /** Lines left out to keep within `maxLength`. Their numbers are missing from `lines`; `session.lines` has them. */
  readonly omitted: number
  /** Lines since the wait's start that are no longer kept. */
  readonly dropped: number
  /** The line that matched, or on the alternate screen the row. */
  readonly match: string | undefined
  /** Lines too long to test with this pattern. */
  readonly skipped: number
  /** The screen, if the program is on the alternate one, where it prints no lines. */
  readonly screen: ScreenView | undefined
  /** The terminal is in line mode with echo off: a password prompt. */
  readonly hiddenInput: boolean
  /** With shell integration, the exit code of the last command that ended during the wait. */
  readonly commandExit: number | undefined
  /** Where the next wait starts: after the match, or else at the cursor. */
  readonly position: Position
  /** The session as the wait ended. */
  readonly info: SessionInfo
}

/** Why a wait can fail. A timeout is not among them: it is a reason. */
export type WaitFailure = Errors.InvalidArgumentError | Errors.PatternError | Errors.ScreenOffError | Errors.DriverError
