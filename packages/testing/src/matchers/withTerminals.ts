import { clearTimeout, stopwatch, type Timer } from "@ptyard/core/internal"
import type { Yard } from "@ptyard/embed"
import { CallSite } from "../evidence/CallSite.js"
import type { Failure } from "../evidence/report.js"
import { mistake } from "./looks.js"
import { afterBunTest, deadlineIn, testTimeoutMs } from "./runners.js"
import { openTerminals, outOfTime, printFailure, type Terminals, type TestOptions } from "./terminals.js"
import { checkTimeout, timerFor } from "./watch.js"

/** What `open` takes, and where and when a test fails. */
export interface TerminalsOptions extends TestOptions {
  /** The test's time limit, for a runner that does not tell it. Matchers wait until just before it. */
  readonly timeoutMs?: number | undefined
}

/** Matchers give up this long before the runner would, which leaves time to save the evidence and end the programs. */
const marginMs = 1_250

/** Any other wait is cut off a little after the matchers, whose own failure says more. */
const graceMs = 250

const isFailure = (thrown: unknown): thrown is Failure => typeof Object(thrown).message === "string"

/**
 * Runs a test's body with a registry of its own, and then ends all that it started. At a failure it saves a trace, and
 * adds each program's screen to the error.
 */
export const withTerminals = async <A>(
  name: string,
  body: (yard: Yard) => A | Promise<A>,
  { timeoutMs = testTimeoutMs(), ...options }: TerminalsOptions = {},
): Promise<A> => {
  if (typeof name !== "string" || typeof body !== "function")
    throw mistake("withTerminals", 'takes a name and then a function, as in withTerminals("asks", async (yard) => …)')
  const file = new CallSite().testFile ?? ""
  const limitMs = timeoutMs === undefined ? undefined : checkTimeout(timeoutMs) || Infinity
  const deadline = limitMs === undefined ? undefined : deadlineIn(limitMs, marginMs)
  const runnerGivesUpAt = stopwatch() + (limitMs ?? Infinity)
  const opening = openTerminals({ name, file, deadline }, options)
  let state: "running" | "over" | "abandoned" = "running"
  let reported: Promise<Failure> | undefined
  /** Only the first failure is reported. */
  const fail = (terminals: Terminals, thrown: unknown): Promise<Failure> => {
    const failure = isFailure(thrown) ? thrown : new Error(String(thrown), { cause: thrown })
    reported ??= terminals.report(failure).then(() => failure)
    return reported
  }
  afterBunTest(async () => {
    const terminals = await opening.catch(() => undefined)
    if (terminals === undefined || state === "over") return
    state = "abandoned"
    printFailure(terminals.evidence, (await fail(terminals, outOfTime(terminals.evidence))).message)
    await terminals.close()
  })

  const terminals = await opening
  let timer: Timer | undefined
  const timeUp = new Promise<never>((_, reject) => {
    timer = timerFor((deadline ?? Infinity) + graceMs - stopwatch(), () => reject(outOfTime(terminals.evidence)))
  })
  try {
    return await Promise.race([body(terminals.yard), timeUp])
  } catch (thrown) {
    throw await fail(terminals, thrown)
  } finally {
    clearTimeout(timer)
    // A program that cannot be ended must not hide why the test failed.
    await terminals.close().catch((error: unknown) => (reported ? console.error(error) : Promise.reject(error)))
    // bun would blame the error of a test that it has given up on the next one.
    if (state !== "running") await new Promise(() => {})
    state = "over"
    // On a busy machine, saving the evidence can take longer than the margin.
    if (reported && stopwatch() > runnerGivesUpAt) printFailure(terminals.evidence, (await reported).message)
  }
}
