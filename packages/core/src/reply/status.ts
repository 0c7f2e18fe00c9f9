import type { WaitResult } from "../dialogue/WaitResult.js"
import { shellStatus } from "../driver/signals.js"
import { isCutShort, type Request, seeksMatch } from "./notes.js"

/** The statuses of `timeout` and `env`, which scripts already know. */
export const statuses = { timedOut: 124, ownError: 125, notExecutable: 126, notFound: 127 } as const

/** A wait's result as a command's exit status. */
export const statusOf = (result: WaitResult, request: Request): number => {
  const { reason, info, commandExit } = result
  if (reason === "timeout") return statuses.timedOut
  const { exitCode, signal } = info
  const ended = signal === null ? (exitCode ?? statuses.ownError) : shellStatus({ exitCode: null, signal })
  const code = reason === "exit" ? ended : (commandExit ?? 0)
  const missedPattern = reason === "exit" && request.wait.until !== "exit" && seeksMatch(request.wait)
  return code === 0 && (missedPattern || isCutShort(result, request)) ? statuses.ownError : code
}
