// How a matcher waits, and what it learns about a wait that failed.
import { isFinished, limits, type StyledScreen, type WaitResult } from "@ptyard/core"
import { clearTimeout, howItEnded, setTimeout, type Timer } from "@ptyard/core/internal"
import type { Session, WaitOptions } from "@ptyard/embed"
import { mistake } from "./looks.js"

const maxMs = limits.timeoutSeconds * 1_000

export const checkTimeout = (ms: unknown): number => {
  if (typeof ms === "number" && ms >= 0) return ms
  throw mistake("timeoutMs", "must be a number from 0, or Infinity")
}

/** Node would fire a timer at once if it were longer than it can hold. */
export const timerFor = (ms: number, task: () => void): Timer | undefined =>
  ms > maxMs ? undefined : setTimeout(task, Math.max(0, ms))

/** Its own read position keeps a matcher from using up the output that the test's waits are to see. */
export const waitOn = (session: Session, until: WaitOptions["until"], timeoutMs: number): Promise<WaitResult> =>
  session.wait({ until, timeoutMs: timeoutMs > maxMs ? Infinity : timeoutMs, as: "matchers", maxLength: 1 })

/** Looks at each screen until one passes a test, the program ends or time runs out. It gives the last that it saw. */
export const watch = async (
  session: Session,
  timeoutMs: number,
  test: (screen: StyledScreen) => boolean | Promise<boolean>,
): Promise<{ readonly holds: boolean; readonly screen: StyledScreen }> => {
  const timeUp = new AbortController()
  const timer = timerFor(timeoutMs, () => timeUp.abort())
  try {
    for await (const screen of session.followScreen({ signal: timeUp.signal }))
      if (await test(screen)) return { holds: true, screen }
  } catch (error) {
    if (!timeUp.signal.aborted) throw error
  } finally {
    clearTimeout(timer)
  }
  // With no time to wait, there may have been no look yet.
  const screen = await session.styledScreen()
  return { holds: await test(screen), screen }
}

const advice = {
  waiting: "The program is waiting for input.",
  working: "The program is still at work. If it is only slow, give the matcher a timeoutMs.",
  stopped: "The program is stopped.",
  unknown: "The program is still running.",
}

/** Why a matcher gave up. */
export interface Standing {
  /** A clause, such as "time ran out". */
  readonly ending: string
  /** What the program is doing, as a sentence. It is empty once that has ended. */
  readonly doing: string
  readonly because: string
}

export const standingOf = async (session: Session): Promise<Standing> => {
  const { info, because } = await waitOn(session, "exit", 0)
  if (isFinished(info)) return { ending: howItEnded(info), doing: "", because }
  return { ending: "time ran out", doing: advice[await session.activity()], because }
}
