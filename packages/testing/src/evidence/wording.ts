// A test's calls and their results, as a trace words them.
import { inspect } from "node:util"
import type { Input, RunResult, SessionInfo, WaitResult } from "@ptyard/core"
import { howItEnded, whyItEnded } from "@ptyard/core/internal"
import type { TraceStep } from "@ptyard/pictures"

/** How a step ended. */
export type Ending = Pick<TraceStep, "outcome" | "because" | "detail" | "screen"> & { readonly hasFailed?: boolean }

const maxDetail = 4_000

/** A long text's last lines. It is cut between two lines, since a secret that was cut in half would not be found. */
const lastLines = (text: string): string =>
  text.length <= maxDetail ? text : `…${text.slice(-maxDetail).replace(/^.*/, "")}`

/** The options whose values are never written down. */
const isVariables = (name: string): boolean => /^env$|Environment$/.test(name)

const literal = (value: unknown, depth = 0): string => {
  if (typeof value === "string") return JSON.stringify(value)
  if (typeof value === "function" || depth > 4) return "…"
  if (ArrayBuffer.isView(value)) return `<${value.byteLength} bytes>`
  if (Array.isArray(value)) return `[${value.map((item) => literal(item, depth + 1)).join(", ")}]`
  if (Object.prototype.toString.call(value) !== "[object Object]") return String(value)
  const fields = Object.entries(value as object).map(([name, field]) => {
    if (name === "secret") return "secret: …"
    const names = isVariables(name) && Object.keys(field ?? {}).map((variable) => `${variable}: …`)
    return `${name}: ${names ? `{ ${names.join(", ")} }` : literal(field, depth + 1)}`
  })
  return `{ ${fields.join(", ")} }`
}

/** Such as `type({ text: "shop\n" })`. */
export const spellCall = (name: string, args: ReadonlyArray<unknown>): string =>
  `${name}(${args.map((argument) => literal(argument)).join(", ")})`

/** Shorter than this, what is typed is taken for a program's keys, such as `gg`. */
const shortestPassword = 4

/** The stretches of plain text that a call types, any of which could be a password. */
export const wordsTypedBy = (name: string, [input]: ReadonlyArray<unknown>): Array<string> => {
  if (!["write", "type", "send"].includes(name)) return []
  const { text, data, lines } = (typeof input === "string" ? { text: input } : Object(input)) as Input
  const undecoded = typeof data === "string" ? data.split(/\\(?:[nrt]|x..|u....)/) : []
  return [text, undecoded, lines]
    .flat()
    .flatMap((part) => (typeof part === "string" ? part.split(/\x1b\[[0-?]*[@-~]|\p{Cc}/u) : []))
    .filter((words) => words.trim().length >= shortestPassword)
}

const ofWait = (result: WaitResult): Ending => ({
  outcome: whyItEnded(result),
  because: result.because,
  detail: lastLines(result.text),
})

export const endingOf = (name: string, result: unknown): Ending => {
  if (["wait", "send", "expect"].includes(name)) return ofWait(result as WaitResult)
  if (name === "exit") return { outcome: howItEnded(result as SessionInfo) }
  if (name === "type") return { outcome: "the input was sent" }
  if (name === "spawn") return { outcome: "the program started" }
  if (name === "run") {
    const { reason, exitCode, text } = result as RunResult
    const outcome = exitCode === undefined ? "the command has no status" : `the command ended with status ${exitCode}`
    return { outcome, because: reason, detail: lastLines(text) }
  }
  const detail = result === undefined ? "" : inspect(result, { maxStringLength: null, maxArrayLength: 50 })
  return { outcome: "done", detail: lastLines(detail) }
}

/** A message without the screens in it, which a trace draws for itself. */
export const withoutScreens = (message: string): string => message.replace(/ ?The screen:(\n {2}│.*)+/g, "")

export const endingOfError = (error: unknown): Ending => {
  const { message = String(error), result } = Object(error) as { message?: string; result?: WaitResult }
  const own = { outcome: withoutScreens(message).split("\n")[0] ?? "", hasFailed: true }
  return result?.because === undefined ? own : { ...ofWait(result), hasFailed: true }
}
