// What a command prints after its wait, and the status that it exits with.
import { type SessionInfo, shellQuote, type WaitResult } from "@ptyard/core"
import {
  type Highlight,
  highlightsOn,
  notesOn,
  type Shown,
  sentence,
  shownLines,
  statusOf,
  surpriseIn,
  type Voice,
  wholeLines,
  whyItEnded,
  withFocus,
} from "@ptyard/core/internal"
import { remark } from "../remark.js"
import { type Daemon, isGone } from "./Daemon.js"
import { type ExactOutput, missingFrom, print, printsNoLines, show } from "./print.js"
import type { Plan } from "./waitFlags.js"

const voiceFor = ({ info: { id: name }, command }: WaitResult, { again }: Plan): Voice => ({
  guard: (lines) => lines,
  readOn: (line) =>
    `ptyard read ${name}${command && line > command.lines.offset ? ` --command ${command.number}` : ", or --whole"}`,
  searchOn: `ptyard read ${name} --pattern`,
  readUncut: `ptyard read ${name}`,
  waitOn: `ptyard wait ${name}${again}`,
  since: "--since FILE",
  giveSecret: `ptyard send ${name} --secret, or ptyard attach ${name}`,
  enter: (line) => `ptyard send ${name} ${/^\w+$/.test(line) ? line : shellQuote(line)}`,
  press: (key) => `ptyard send ${name} --key ${key}`,
  run: `ptyard exec ${name} COMMAND`,
  waitForEnd: `ptyard wait ${name}`,
  look: `ptyard screen ${name}`,
  typeAnyway: `ptyard send ${name} --text LINE --key Enter`,
})

/** A terminal that another command has killed meanwhile has no more to give, and what it gave still stands. */
export const unlessGone = <A>(call: Promise<A>): Promise<A | undefined> =>
  call.catch((error: unknown) => (isGone(error) ? undefined : Promise.reject(error)))

const noteOn = ({ row, text }: Highlight): Shown => ({ note: `[highlighted on row ${row + 1}: ${text}]` })

/** A full-screen program's screen, or the new lines. Plain text does not show what has the focus, so a note does. */
const shownAfter = async (daemon: Daemon, result: WaitResult, plan: Plan): Promise<ReadonlyArray<Shown>> => {
  const { screen, dropped, info } = result
  if (screen !== undefined && result.filtered === undefined) {
    const styled = await unlessGone(daemon.call(info, "styledScreen"))
    const highlights = styled === undefined ? [] : highlightsOn(screen, styled)
    return [...(screen.text === "" ? [] : screen.text.split("\n")), ...withFocus(result.focus, highlights).map(noteOn)]
  }
  const gone = dropped > 0 ? [{ note: `[${dropped} earlier lines are no longer kept]` }] : []
  return [
    ...gone,
    ...(plan.isWhole ? wholeLines : shownLines)(result, voiceFor(result, plan)),
    ...withFocus(result.focus).map(noteOn),
  ]
}

const missingFromExec = ({ screen, command, info }: WaitResult, output: ExactOutput) => [
  ...missingFrom(output),
  ...(screen !== undefined && command?.outcome === "running" ? [printsNoLines(info.id)] : []),
]

/** The object of `--json`. With no result, the command did not wait. */
const printJson = (info: SessionInfo, result: Partial<WaitResult>, text: string, notes: ReadonlyArray<string>) => {
  const { id: name, exitCode, signal } = info
  const reason = result.reason === "typed" ? null : (result.reason ?? null)
  const { commandExit = null, hiddenInput = false } = result
  const { because, command, commandExits, failedUnseen, linesSent, heldBack, stoppedOn, cleared } = result
  const { port, portTaken } = result
  const whereTheyApply = { because, command, commandExits, failedUnseen, linesSent, heldBack, stoppedOn, cleared }
  const facts = { name, exitCode, signal, reason, commandExit, hiddenInput, text, port, portTaken, ...whereTheyApply }
  return print(`${JSON.stringify({ ...facts, ...(notes.length > 0 && { notes }) })}\n`)
}

export const reportNoWait = async (daemon: Daemon, name: string, { json }: Plan): Promise<number> => {
  if (json) await printJson(await daemon.call(name, "info"), {}, "", [])
  return 0
}

/** What the command was asked to do, beside its wait. */
export interface Occasion {
  /** Running out of time is no failure, and nor is silence. */
  readonly isBrief?: boolean
  /** There were several terminals, so the reader must be told which this is. */
  readonly namesIt?: boolean
  /** A shell command's output, to be printed as it is in place of the result's lines. */
  readonly exactly?: ExactOutput
}

/** Prints a wait's outcome, and only then uses its output up. It gives the exit status. */
export const report = async (
  daemon: Daemon,
  result: WaitResult,
  plan: Plan,
  { isBrief = false, namesIt = false, exactly }: Occasion = {},
): Promise<number> => {
  const { info, reason, receipt } = result
  // A call that only types leaves the output for the next.
  const isOnlyTyping = plan.noWait && !isBrief
  const isUneventful = isBrief && (reason === "timeout" || reason === "idle")
  const request = isOnlyTyping ? { wait: plan.send, hasCondition: true } : plan
  // Silence after a start would read as ready.
  const notAsked = plan.noWait ? undefined : "The program has not asked for input yet"
  const ending = isUneventful ? notAsked : (surpriseIn(result, request) ?? (namesIt && sentence(whyItEnded(result))))
  // The notes on an exact output have seen all of it, and say this themselves.
  const noted = { ...result, ...(isUneventful && { seen: undefined }), ...(exactly && { notUtf8: undefined }) }
  const said = [...(ending ? [ending] : []), ...notesOn(noted, request, voiceFor(result, plan))]

  const shown = isOnlyTyping ? [] : exactly ? missingFromExec(result, exactly) : await shownAfter(daemon, result, plan)
  if (plan.json) {
    const text = exactly?.text ?? shown.filter((line) => typeof line === "string").join("\n")
    const notes = shown.flatMap((line) => (typeof line === "string" ? [] : [line.note]))
    await printJson(info, result, text, [...notes, ...said])
  } else {
    await show(shown)
    if (exactly) await print(exactly.text)
    // A question leaves the cursor in the middle of a row.
    if (said.length > 0 && /[^\n]$/.test(exactly?.text ?? "")) process.stderr.write("\n")
    if (said.length > 0) remark(`${info.id}: ${said.join(". ")}`)
  }
  if (receipt !== undefined && !isOnlyTyping) await unlessGone(daemon.call(info, "confirm", { receipt }))
  return isUneventful ? 0 : statusOf(result, request)
}
