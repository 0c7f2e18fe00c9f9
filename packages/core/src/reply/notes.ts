// What a reply says beside the program's lines, each as a sentence with no full stop.
import { whyItEnded } from "../dialogue/ending.js"
import type { WaitOptions } from "../dialogue/WaitOptions.js"
import type { WaitResult } from "../dialogue/WaitResult.js"
import type { Voice } from "./Voice.js"

export const sentence = (clause: string): string => clause.charAt(0).toUpperCase() + clause.slice(1)

/** What a call asked for. */
export interface Request {
  readonly wait: WaitOptions
  /** How many lines it was to enter. */
  readonly lines?: number | undefined
}

export const seeksMatch = ({ pattern, screen }: WaitOptions): boolean => (pattern ?? screen) !== undefined

export const isCutShort = ({ linesSent }: WaitResult, { lines = 0 }: Request): boolean =>
  linesSent !== undefined && linesSent < lines

/** A watcher takes a line, such as nodemon's `rs`, without ever asking for one. */
const wasNeverAsked = ({ linesSent, reason }: WaitResult): boolean =>
  linesSent === 0 && (reason === "idle" || reason === "timeout")

/** What happened that the caller did not ask for. The tools' attributes say the same, so they leave these out. */
export const surprisesIn = (result: WaitResult, request: Request): Array<string> => {
  const { reason, linesSent } = result
  if (wasNeverAsked(result)) return []
  const isAskedFor = reason === request.wait.until || reason === "pattern" || reason === "screen"
  const isEarly = seeksMatch(request.wait) && (reason === "exit" || reason === "input")
  return [
    !isAskedFor && sentence(whyItEnded(result)) + (isEarly ? " before the pattern came" : ""),
    result.commandExits?.at(-1) === null && "The command's status is unknown",
    isCutShort(result, request) && `Only ${linesSent} of ${request.lines} lines were entered`,
  ].filter((note) => note !== false)
}

/** What the caller can do next. */
export const adviceOn = (result: WaitResult, request: Request, voice: Voice): Array<string> => {
  if (wasNeverAsked(result))
    return [`No line was entered, since the program has not asked for one. To type anyway: ${voice.typeAnyway}`]
  const { reason, skipped, hiddenInput } = result
  const waitOn = reason === "timeout" ? voice.waitOn(request.wait) : undefined
  // A failure, a time limit, an exit or a password prompt explains itself. Another program's prompt does not.
  const isAtOtherPrompt = reason === "input" && result.commandExit === undefined && !hiddenInput
  return [
    waitOn !== undefined && `To wait more: ${waitOn}`,
    skipped > 0 && `${skipped} lines were too long to test with the pattern`,
    isCutShort(result, request) &&
      isAtOtherPrompt &&
      `The lines stopped at this prompt, with ${(request.lines ?? 0) - (result.linesSent ?? 0)} unsent. Send them again if they are meant for it`,
    hiddenInput && voice.giveSecret !== undefined && `It asks for a password: use ${voice.giveSecret}`,
  ].filter((note) => note !== false)
}
