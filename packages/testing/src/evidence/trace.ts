import { relative } from "node:path"
import { stripVTControlCharacters } from "node:util"
import type { StyledScreen } from "@ptyard/core"
import { stopwatch, verdictRules } from "@ptyard/core/internal"
import { Film, type Trace, type TraceStep, tracePage } from "@ptyard/pictures"
import { StyledText } from "../matchers/StyledText.js"
import { Censor } from "./Censor.js"
import type { Evidence, Program, Step } from "./Evidence.js"
import { withoutScreens } from "./wording.js"

const maxCall = 2_000

/** What was typed and never appeared may be a password that the test gave as plain text. */
const neverShown = ({ programs, steps }: Evidence): Array<string> => {
  const outputs = [...programs.values()].map(({ tape }) => stripVTControlCharacters(tape?.output ?? ""))
  const screens = steps.flatMap(({ screen }) => (screen === undefined ? [] : [StyledText.unwrapped(screen).text]))
  return [...new Set(steps.flatMap(({ typed }) => typed))].filter(
    (words) => ![...outputs, ...screens].some((shown) => shown.includes(words.trim())),
  )
}

/** A program's recording, on the test's own clock. One that never began, or of a very large terminal, cannot be played. */
const castOf = ({ tape }: Program, censor: Censor, zero: number): Trace["programs"][number]["cast"] => {
  if (tape === undefined) return undefined
  try {
    const cast = Film.read(tape.cast(censor))
    return { ...cast, events: cast.events.map((event) => ({ ...event, at: event.at + tape.startedAt - zero })) }
  } catch {
    return undefined
  }
}

/** A failed test as the text of `trace.html`. `failedAt` is by the stopwatch. */
export const traceOf = (
  evidence: Evidence,
  message: string,
  lastScreens: ReadonlyMap<Program, StyledScreen | undefined> = new Map(),
  failedAt = stopwatch(),
): string => {
  const { test, secrets, startedAt } = evidence
  const programs = [...evidence.programs.values()]
  const censor = new Censor(secrets)
  const { text: clean } = new Censor([...secrets, ...neverShown(evidence)])
  const error = clean(withoutScreens(stripVTControlCharacters(message)))

  // A call may have ended since the failure, as when the runner killed its program.
  const asItWas = (step: Step): Step =>
    (step.end ?? 0) > failedAt ? { ...step, end: failedAt, ending: undefined } : step
  const steps = evidence.steps.map(asItWas).map(
    ({ name, call, site, start, end = failedAt, program, ending, screen }): TraceStep => ({
      call: clean(call).slice(0, maxCall),
      place: site.placeIn(test.file, name.replace("not.", "")),
      start: start - startedAt,
      end: end - startedAt,
      state: ending === undefined ? "unfinished" : ending.hasFailed ? "failed" : "passed",
      outcome: clean(ending?.outcome ?? "it was still waiting when the test ended"),
      because: ending?.because,
      seen: verdictRules.find(({ because }) => because === ending?.because)?.seen,
      detail: clean(ending?.detail ?? ""),
      reel: program && programs.indexOf(program),
      screen: ending === undefined ? program && lastScreens.get(program) : screen,
    }),
  )
  if (steps.at(-1)?.state === "passed") {
    const [at, reel] = [failedAt - startedAt, steps.at(-1)?.reel]
    const [outcome = ""] = error.split("\n")
    const screen = lastScreens.get(programs[reel ?? 0] as Program)
    steps.push({ call: "The test failed", start: at, end: at, state: "failed", outcome, reel, screen })
  }
  return tracePage({
    title: censor.text(test.name),
    file: relative(process.cwd(), test.file),
    error,
    steps,
    programs: programs.map((program) => ({ title: clean(program.title), cast: castOf(program, censor, startedAt) })),
    censor: censor.screen,
  })
}
