// What can be learnt from each runner without importing it. Where one tells nothing, the kit has a default.
import { stopwatch } from "@ptyard/core/internal"

/** What a runner gives a matcher as `this`, as far as ours read it. */
export interface MatcherState {
  readonly isNot?: boolean | undefined
  readonly testPath?: string | undefined
  /** Playwright's limit for one `expect`. */
  readonly timeout?: number | undefined
  /** jest's and vitest's. */
  readonly snapshotState?: unknown
}

/** Which stored screens this run may write, and how to have it write them all. */
export const updating = ({ snapshotState }: MatcherState): { readonly writes: unknown; readonly how: string } => {
  const { PTYARD_UPDATE_SCREENS, CI, VITEST } = process.env
  // In jest, and in vitest before 4, only a private field tells.
  const { snapshotUpdateState, _updateSnapshot } = Object(snapshotState)
  const told = snapshotUpdateState ?? _updateSnapshot
  return {
    writes: PTYARD_UPDATE_SCREENS === "1" ? "all" : (told ?? (CI && !/^(0|false)$/.test(CI) ? "none" : "new")),
    how: told === undefined ? "the tests with PTYARD_UPDATE_SCREENS=1" : `${VITEST ? "vitest" : "jest"} -u`,
  }
}

interface RunningTest {
  readonly timeout?: number | undefined
  readonly concurrent?: boolean | undefined
}

const inJest = (): RunningTest | undefined => {
  const key = Object.getOwnPropertySymbols(globalThis).find(({ description }) => description === "JEST_STATE_SYMBOL")
  const { currentlyRunningTest: test, testTimeout } = Object(key && Reflect.get(globalThis, key))
  return test && { concurrent: test.concurrent, timeout: test.timeout ?? testTimeout }
}

const inVitest = (): RunningTest | undefined => Reflect.get(globalThis, "__vitest_worker__")?.current

/** The time limit of the test that is running. Among concurrent tests, the runner's current one may be another. */
export const testTimeoutMs = (): number | undefined => {
  const test = inJest() ?? inVitest()
  return test?.timeout === undefined || test.concurrent ? undefined : test.timeout || Infinity
}

/** By the stopwatch, a margin before a time limit that starts now. */
export const deadlineIn = (timeoutMs: number, marginMs: number): number =>
  stopwatch() + timeoutMs - Math.min(marginMs, timeoutMs / 4)

/** Under `bun test`, has a task run when the test is over. At its time limit, bun goes on and tells the test nothing. */
export const afterBunTest = (task: () => Promise<void>): void => {
  try {
    const bun = Reflect.get(globalThis, "Bun")
    bun?.jest(bun.main).onTestFinished(task)
  } catch {
    // It throws outside a test, and in a concurrent one.
  }
}
