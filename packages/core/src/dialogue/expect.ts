import * as Data from "effect/Data"
import { whyItEnded } from "./ending.js"
import type { WaitOptions } from "./WaitOptions.js"
import type { WaitResult } from "./WaitResult.js"

/** `expect` ended for another reason than the one that it asked for. The message shows the screen. */
export class ExpectError extends Data.TaggedError("ExpectError")<{
  readonly reason: WaitResult["reason"]
  /** What a plain wait would have given. */
  readonly result: WaitResult
  readonly message: string
}> {}

const quote = (sought: string | RegExp | undefined): string =>
  typeof sought === "string" ? JSON.stringify(sought) : String(sought)

/** The reasons that were asked for, each in words. */
const wishes = ({ pattern, text, screen, port, until, command }: WaitOptions): Map<WaitResult["reason"], string> => {
  const wanted = new Map<WaitResult["reason"], string>()
  if ((pattern ?? text) !== undefined)
    wanted.set("pattern", `output ${pattern === undefined ? "with" : "that matches"} ${quote(pattern ?? text)}`)
  if (screen !== undefined)
    wanted.set(
      "screen",
      `the screen ${screen.absent ? "not to" : "to"} ${screen.test ? "pass the test" : `show ${quote(screen.pattern ?? screen.text)}`}`,
    )
  if (port !== undefined) wanted.set("port", `${port === "any" ? "a port" : `port ${port}`} to open`)
  if (until !== undefined)
    wanted.set(
      until,
      { input: "the program to ask for input", idle: "silence", exit: "the program to exit", typed: "nothing" }[until],
    )
  if (wanted.size > 0) return wanted
  return command === undefined ? wanted.set("exit", "the program to exit") : wanted.set("input", "the shell's prompt")
}

const showing = (screen: string | undefined): string => {
  if (screen === undefined) return ""
  return screen === "" ? " The screen is blank." : ` The screen:\n${screen.replace(/^/gm, "  │ ")}`
}

/** The error for a result that is not what was asked for, if it is not. */
export const unmetExpectation = (
  options: WaitOptions,
  result: WaitResult,
  timeoutMs: number,
  screen: string | undefined,
): ExpectError | undefined => {
  const wanted = wishes(options)
  if (wanted.has(result.reason)) return undefined
  const within = result.reason === "timeout" ? ` within ${timeoutMs} ms` : ""
  const echo = result.echoMatch && ` ${quote(result.echoMatch)} matched, but was taken for the echo of what was typed.`
  const message = `Expected ${[...wanted.values()].join(" or ")}${within}, but ${whyItEnded(result)}.${echo ?? ""}${showing(screen)}`
  return new ExpectError({ reason: result.reason, result, message })
}
