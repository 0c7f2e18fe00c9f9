// The options of a command that waits, and what it makes of the daemon's reply.
import { limits, shellQuote, shellStatus } from "@ptyard/core"
import type { Options, Values } from "../arguments.js"
import type { Waited, WaitRequest } from "../daemon/requests.js"
import { statuses } from "../exiting.js"
import { choiceOf, decimalOf } from "../optionValues.js"
import { remark } from "../remark.js"
import { projectOption } from "./NamedCommand.js"
import { print, show } from "./print.js"

export const waitOptions = {
  until: { value: "WHAT", help: "input: the program asks for more. idle: it is silent for 0.5 s. exit: it ends" },
  pattern: { value: "P", help: "Until a new line matches, as for grep -E. What you typed does not count" },
  screen: { value: "P", help: "Until a row of the screen has matched for 0.5 s; prints the screen" },
  timeout: { value: "SECONDS", help: "Give up after this long (default 30). The program keeps running" },
  "no-wait": { help: "Do not wait" },
  whole: { help: "Print all of a long output, not just its ends and its errors" },
  filter: { value: "P", help: "Print only the new lines that match, with their numbers" },
  json: { help: "Print one object, with reason, text, exitCode and commandExit" },
  ...projectOption,
} as const satisfies Options

type WaitValues = Values<typeof waitOptions>

export const hasWaitOption = ({ until, pattern, screen, timeout }: WaitValues): boolean =>
  (until ?? pattern ?? screen ?? timeout) !== undefined

/** What to print once a wait has ended. */
export const shapeOf = ({ whole, filter }: WaitValues): Pick<WaitRequest, "whole" | "filter"> => {
  if (filter === "") throw new Error("The pattern of --filter is empty.")
  if (whole && filter !== undefined)
    throw new Error("Give --whole or --filter, not both. For every match: ptyard read --pattern")
  return { whole: whole || undefined, filter }
}

/** The wait that the options ask for, or undefined for none. */
export const waitOf = (values: WaitValues, byDefault: "input" | "exit"): WaitRequest | undefined => {
  if (values["no-wait"] && hasWaitOption(values)) throw new Error("Give --no-wait or what to wait for, not both.")
  if (values["no-wait"]) return undefined
  // An unset shell variable must not turn into a wait for something else.
  if (values.pattern === "" || values.screen === "") throw new Error("The pattern to wait for is empty.")
  const seconds = decimalOf("timeout", values.timeout, 0, limits.timeoutSeconds)
  const until = choiceOf("until", values.until, ["input", "idle", "exit"])
  return {
    until: until ?? ((values.pattern ?? values.screen) === undefined ? byDefault : undefined),
    untilPattern: values.pattern,
    untilScreen: values.screen,
    waitMs: seconds === undefined ? undefined : Math.round(seconds * 1_000),
    ...shapeOf(values),
  }
}

const endingOf = ({ exitCode, signal }: Waited): string =>
  signal === null ? `The program ended with status ${exitCode}` : `The program was ended by ${signal}`

/** Why a wait ended, if that was not asked for. */
const surpriseIn = (waited: Waited, wait: WaitRequest): string | undefined => {
  const { name, reason, commandExit } = waited
  const early = (wait.untilPattern ?? wait.untilScreen) === undefined ? "" : " before the pattern came"
  if (reason === wait.until || reason === "pattern" || reason === "screen") return undefined
  if (reason === "exit") return `${endingOf(waited)}${early}`
  if (reason === "timeout")
    return `The wait timed out, and the program runs on. To wait more: ptyard wait ${name}${again(wait)}`
  if (reason === "idle") return "The program is idle: it is silent, and may still be at work"
  return commandExit === null
    ? `The program asks for input${early}`
    : `The command ended with status ${commandExit}${early}`
}

const again = ({ until, untilPattern, untilScreen }: WaitRequest): string =>
  (until === undefined || until === "exit" ? "" : ` --until ${until}`) +
  (untilPattern === undefined ? "" : ` --pattern ${shellQuote(untilPattern)}`) +
  (untilScreen === undefined ? "" : ` --screen ${shellQuote(untilScreen)}`)

/** A watcher takes a line, such as nodemon's `rs`, without ever asking for one. */
const neverAsked = (name: string): string =>
  `No line was entered, since the program has not asked for one. To type anyway: ptyard send ${name} --text LINE --key Enter`

/** What the command was asked to do, beside its wait. */
export interface Asked {
  readonly json: boolean
  /** How many lines were to be entered. */
  readonly lines?: number
  /** Running out of time is no failure. */
  readonly isBrief?: boolean
  /** There were several terminals, so the reader must be told which this is. */
  readonly namesIt?: boolean
}

const statusOf = (waited: Waited, wait: WaitRequest, isCutShort: boolean, { isBrief }: Asked): number => {
  const { reason, exitCode, signal, commandExit } = waited
  if (reason === "timeout") return isBrief ? 0 : statuses.timedOut
  const ended = signal === null ? (exitCode ?? statuses.ownError) : shellStatus({ exitCode: null, signal })
  const code = reason === "exit" ? ended : (commandExit ?? 0)
  const missedPattern =
    reason === "exit" && wait.until !== "exit" && (wait.untilPattern ?? wait.untilScreen) !== undefined
  return code === 0 && (missedPattern || isCutShort) ? statuses.ownError : code
}

/** Prints a wait's outcome, and gives the exit status. */
export const report = async (waited: Waited, wait: WaitRequest | undefined, asked: Asked): Promise<number> => {
  const { shown, ...facts } = waited
  if (asked.json) {
    const text = shown.filter((line) => typeof line === "string").join("\n")
    const notes = shown.flatMap((line) => (typeof line === "string" ? [] : [line.note]))
    await print(`${JSON.stringify({ ...facts, text, ...(notes.length > 0 && { notes }) })}\n`)
  } else await show(shown)
  if (wait === undefined) return 0

  const { name, reason, linesSent, hiddenInput } = waited
  const isCutShort = linesSent !== undefined && linesSent < (asked.lines ?? 0)
  const wasNeverAsked = linesSent === 0 && (reason === "idle" || reason === "timeout")
  const said = wasNeverAsked
    ? [neverAsked(name)]
    : [
        asked.isBrief && reason === "timeout" ? undefined : surpriseIn(waited, wait),
        waited.commandExits?.at(-1) === null ? "The command's status is unknown" : undefined,
        isCutShort ? `Only ${linesSent} of ${asked.lines} lines were entered` : undefined,
        hiddenInput ? `It asks for a password: use ptyard send ${name} --secret, or ptyard attach ${name}` : undefined,
      ].filter((sentence) => sentence !== undefined)
  if (said.length === 0 && asked.namesIt)
    said.push(reason === "exit" ? endingOf(waited) : `Its wait ended as ${reason}`)
  if (said.length > 0 && !asked.json) remark(`${name}: ${said.join(". ")}`)
  return statusOf(waited, wait, isCutShort, asked)
}
