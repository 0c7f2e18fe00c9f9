// What a command prints after its wait, and the status that it exits with.
import type { SessionInfo, WaitResult } from "@ptyard/core"
import {
  adviceOn,
  highlightsOn,
  type Shown,
  sentence,
  shownLines,
  statusOf,
  surprisesIn,
  type Voice,
  wholeLines,
  whyItEnded,
} from "@ptyard/core/internal"
import { remark } from "../remark.js"
import { type Daemon, isGone } from "./Daemon.js"
import { print, show } from "./print.js"
import type { Plan } from "./waitFlags.js"

const voiceFor = (name: string, { again }: Plan): Voice => ({
  guard: (lines) => lines,
  readOn: () => `ptyard read ${name}, or --whole`,
  searchOn: `ptyard read ${name} --pattern`,
  readUncut: `ptyard read ${name}`,
  waitOn: () => `ptyard wait ${name}${again}`,
  giveSecret: `ptyard send ${name} --secret, or ptyard attach ${name}`,
  typeAnyway: `ptyard send ${name} --text LINE --key Enter`,
})

/** A terminal that another command has killed meanwhile has no more to give, and what it gave still stands. */
const unlessGone = <A>(call: Promise<A>): Promise<A | undefined> =>
  call.catch((error: unknown) => (isGone(error) ? undefined : Promise.reject(error)))

/** A full-screen program's screen, or the new lines. Plain text does not show what has the focus, so a note does. */
const shownAfter = async (daemon: Daemon, result: WaitResult, plan: Plan): Promise<ReadonlyArray<Shown>> => {
  const { screen, dropped, info } = result
  if (screen !== undefined && result.filtered === undefined) {
    const styled = await unlessGone(daemon.call(info, "styledScreen"))
    const highlights = styled === undefined ? [] : highlightsOn(screen, styled)
    return [
      ...(screen.text === "" ? [] : screen.text.split("\n")),
      ...highlights.map(({ row, text }) => ({ note: `[highlighted on row ${row + 1}: ${text}]` })),
    ]
  }
  const gone = dropped > 0 ? [{ note: `[${dropped} earlier lines are no longer kept]` }] : []
  return [...gone, ...(plan.isWhole ? wholeLines : shownLines)(result, voiceFor(info.id, plan))]
}

/** The object of `--json`. With no result, the command did not wait. */
const printJson = (info: SessionInfo, result: WaitResult | undefined, shown: ReadonlyArray<Shown>): Promise<void> => {
  const { id: name, exitCode, signal } = info
  const { reason = null, commandExit = null, commandExits, linesSent, hiddenInput = false } = result ?? {}
  const text = shown.filter((line) => typeof line === "string").join("\n")
  const notes = shown.flatMap((line) => (typeof line === "string" ? [] : [line.note]))
  const facts = { name, exitCode, signal, reason, commandExit, commandExits, linesSent, hiddenInput, text }
  return print(`${JSON.stringify({ ...facts, ...(notes.length > 0 && { notes }) })}\n`)
}

export const reportNoWait = async (daemon: Daemon, name: string, { json }: Plan): Promise<number> => {
  if (json) await printJson(await daemon.call(name, "info"), undefined, [])
  return 0
}

/** What the command was asked to do, beside its wait. */
export interface Occasion {
  /** How many lines were to be entered. */
  readonly lines?: number
  /** Running out of time is no failure. */
  readonly isBrief?: boolean
  /** There were several terminals, so the reader must be told which this is. */
  readonly namesIt?: boolean
}

/** Prints a wait's outcome, and only then uses its output up. It gives the exit status. */
export const report = async (daemon: Daemon, result: WaitResult, plan: Plan, occasion: Occasion): Promise<number> => {
  const { info, receipt } = result
  const shown = await shownAfter(daemon, result, plan)
  await (plan.json ? printJson(info, result, shown) : show(shown))
  if (receipt !== undefined) await unlessGone(daemon.call(info, "confirm", { receipt }))
  if (occasion.isBrief && result.reason === "timeout") return 0

  const request = { wait: plan.wait, lines: occasion.lines }
  const said = [...surprisesIn(result, request), ...adviceOn(result, request, voiceFor(info.id, plan))]
  if (said.length === 0 && occasion.namesIt) said.push(sentence(whyItEnded(result)))
  if (said.length > 0 && !plan.json) remark(`${info.id}: ${said.join(". ")}`)
  return statusOf(result, request)
}
