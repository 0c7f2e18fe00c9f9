// Why a wait ended, in the words of every door. The commands use these, so nothing here may load Effect.
import type { SessionInfo } from "../info/SessionInfo.js"
import type { WaitResult } from "./WaitResult.js"

export const howItEnded = ({ exitCode, signal }: Pick<SessionInfo, "exitCode" | "signal">): string => {
  if (signal !== null) return `the program was ended by ${signal}`
  return exitCode === null ? "the program was lost" : `the program ended with status ${exitCode}`
}

/** A clause, such as "the program ended with status 3". */
export const whyItEnded = ({ reason, info, commandExit, port }: WaitResult): string => {
  switch (reason) {
    case "exit":
      return howItEnded(info)
    case "timeout":
      return "the wait timed out, and the program runs on"
    case "idle":
      return "the program is idle: it is silent, and may still be at work"
    case "input":
      return commandExit === undefined ? "the program asks for input" : `the command ended with status ${commandExit}`
    case "typed":
      return "the input was sent"
    case "pattern":
      return "a line matched"
    case "port":
      return `port ${port} is open`
    case "screen":
      return "the screen matched"
  }
}
