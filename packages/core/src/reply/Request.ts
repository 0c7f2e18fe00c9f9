import type { WaitOptions } from "../dialogue/WaitOptions.js"
import type { WaitResult } from "../dialogue/WaitResult.js"

/** What a call of the commands or the tools asked for. */
export interface Request {
  readonly wait: WaitOptions
  /** The caller named what to wait for. Otherwise `wait` has the door's default. */
  readonly hasCondition: boolean
  /** The call neither started the program nor typed, so it may ask about something that it did elsewhere. */
  readonly onlyWaits?: boolean | undefined
}

export const seeksMatch = ({ pattern, screen, port }: WaitOptions): boolean => (pattern ?? screen ?? port) !== undefined

/** Whether the wait ended on one of its conditions, be that the default one. */
export const endedAsAsked = ({ reason }: WaitResult, { wait }: Request): boolean =>
  reason === wait.until || !["input", "idle", "exit", "timeout"].includes(reason)

/** The shell command whose status is the call's. A call whose first line was held back has only met another's. */
export const ownCommand = ({ command, heldBack, linesSent }: Partial<WaitResult>): WaitResult["command"] =>
  linesSent === 0 && heldBack?.why !== "failed" && heldBack?.why !== "unknownStatus" ? undefined : command
