import type * as Errors from "../errors.js"
import type { SessionInfo } from "../info/SessionInfo.js"
import type { Line, Position } from "../lines/Line.js"
import type { ScreenView } from "../screen/ScreenView.js"
import type { StyledScreen } from "../screen/StyledScreen.js"

/** Something that the screen shows now, or with `absent` that it does not. Give `pattern`, `text` or `test`. */
export interface ScreenCondition {
  readonly pattern?: string | RegExp | undefined
  /** Literal text, in place of a pattern. */
  readonly text?: string | undefined
  /** Any other condition, such as a colour. It is called after each change, and only for a session of this process. */
  readonly test?: ((screen: StyledScreen) => boolean) | undefined
  readonly absent?: boolean | undefined
  /** It must stay so for this long, within this wait. Default 0. */
  readonly forMs?: number | undefined
}

/** What to wait for. Conditions combine: the first to hold ends the wait. Exit always does. */
export interface WaitOptions {
  /** A new line matches, as in `search`. The echo of what was typed does not count. */
  readonly pattern?: string | RegExp | undefined
  /** The same for literal text, in place of `pattern`. */
  readonly text?: string | undefined
  /** What the screen shows now, not what was once printed. It holds at once if it is already so. */
  readonly screen?: ScreenCondition | undefined
  readonly ignoreCase?: boolean | undefined
  /** `input`: the program has done its work, and wants more. Where that cannot be told, the wait ends as `idle`. */
  readonly until?: "input" | "idle" | "exit" | undefined
  /** With shell integration, also ends as `input` when the prompt is back after a command that failed, or any. */
  readonly command?: "fails" | "ends" | undefined
  /** The silence that counts as `idle`. Default 500. */
  readonly idleMs?: number | undefined
  /** Default 30,000; may be `Infinity`. A timeout is a reason, not an error, and kills nothing. */
  readonly timeoutMs?: number | undefined
  /** Where to start, in place of the default. `program` is the start of the output, or of that since the last restart. */
  readonly from?: Position | "program" | undefined
  /** Names a read position of its own, so that two readers of a session do not use up each other's output. */
  readonly as?: string | undefined
  /** Gives the lines that no earlier wait gave, in place of those since this wait's start. Matching is unchanged. */
  readonly unseen?: boolean | undefined
  /** Past this many UTF-16 units, lines in the middle are left out. The first and last stay whole. Default 1,000,000. */
  readonly maxLength?: number | undefined
}

/** How a wait ended, and what was printed meanwhile. With the screen off, there are no lines. */
export interface WaitResult {
  readonly reason: "pattern" | "screen" | "input" | "idle" | "exit" | "timeout"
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
  /** The screen, if the wait was for it, or the program is on the alternate one or draws all over the normal one. */
  readonly screen: ScreenView | undefined
  /** The terminal is in line mode with echo off: a password prompt. */
  readonly hiddenInput: boolean
  /**
   * With shell integration, the exit code of the last command that ended during the wait. After `lines`, it is absent
   * while the last line's command runs.
   */
  readonly commandExit: number | undefined
  /** Each command that ended during the wait, if any did. `null` is one whose code cannot be known. */
  readonly commandExits?: ReadonlyArray<number | null> | undefined
  /** For input that went line by line, how many of the lines were entered. */
  readonly linesSent?: number | undefined
  /** Where the next wait starts: after the match, or else at the cursor. */
  readonly position: Position
  /** The session as the wait ended. */
  readonly info: SessionInfo
}

/** Why a wait can fail. A timeout is not among them: it is a reason. */
export type WaitFailure = Errors.InvalidArgumentError | Errors.PatternError | Errors.ScreenOffError | Errors.DriverError
