// 0 means known success.
import type { WaitResult } from "../dialogue/WaitResult.js"
import { shellStatus } from "../driver/signals.js"
import type { Command } from "../shell/Command.js"
import { endedAsAsked, ownCommand, type Request, seeksMatch } from "./Request.js"

/** 2 is a shell's own for bad syntax. From 124 on they are those of `timeout` and `env`, which scripts already know. */
export const statuses = {
  stopped: 1,
  refused: 2,
  noResult: 123,
  timedOut: 124,
  ownError: 125,
  notExecutable: 126,
  notFound: 127,
} as const

/** A command's code, or why it has none. One that has opened a shell has done its job once that is at its prompt. */
export const codeOf = ({ outcome, exitCode, cause }: Command): number | "refused" | "unknown" | "running" => {
  if (outcome === "exited") return exitCode ?? "unknown"
  return cause === "innerShell" ? 0 : outcome
}

/** The status of what the call did enter. */
const statusSoFar = (result: WaitResult, request: Request): number => {
  const { reason, info } = result
  if (reason === "timeout") return statuses.timedOut
  if (reason === "exit")
    return info.signal === null
      ? (info.exitCode ?? statuses.ownError)
      : shellStatus({ ...info, exitCode: null, signal: info.signal })
  const command = ownCommand(result)
  const code = command && codeOf(command)
  if (typeof code === "number") return code
  if (code === "refused") return statuses.refused
  if (request.hasCondition && endedAsAsked(result, request)) return 0
  const hasNoResult = code === "unknown" || (code === "running" && command?.isEntered) || reason === "idle"
  return hasNoResult ? statuses.noResult : 0
}

/** A wait's result as a command's exit status. */
export const statusOf = (result: WaitResult, request: Request): number => {
  if (result.stoppedOn !== undefined) return statuses.stopped
  const missedPattern = result.reason === "exit" && request.wait.until !== "exit" && seeksMatch(request.wait)
  return statusSoFar(result, request) || (missedPattern || result.heldBack !== undefined ? statuses.ownError : 0)
}
