import { type OpenOptions, open, type Session, type Yard } from "@ptyard/embed"
import { test as base, type RunnerTestCase, type TestAPI } from "vitest"
import { Evidence } from "./Evidence.js"

/** What a test can take from its first argument. */
export interface TerminalFixtures {
  /** A registry of this test's own. All that it started is ended after the test. */
  readonly yard: Yard
}

/** What `open` takes. By default the environment is `minimal`, the size 80 by 24, and any directory is allowed. */
export interface TestOptions extends OpenOptions {
  /** Where a failed test saves its pictures and recordings. Default `test-results`. */
  readonly failuresDirectory?: string | undefined
}

/** With `CI` or `NO_COLOR` inherited, a program would draw one thing on a laptop and another in CI. */
const defaults: OpenOptions = { environment: "minimal", size: { cols: 80, rows: 24 }, outsideProject: "allow" }

/** A matcher gives up this long before its test would, so that the failure names what was awaited. */
const marginMs = 250

/** Within vitest's default of 5 s. */
const strangerMs = 4_000

const deadlines = new WeakMap<Session, number>()

/** How long a matcher may wait on a session. */
export const timeLeftFor = (session: Session): number => {
  const deadline = deadlines.get(session)
  return deadline === undefined ? strangerMs : Math.max(0, deadline - marginMs - performance.now())
}

/** To vitest, 0 means no limit. */
const deadlineOf = ({ timeout }: Readonly<RunnerTestCase>): number => performance.now() + (timeout || Infinity)

/** vitest's `test`, with a `yard` that is opened with these options. */
export const testWith = ({ failuresDirectory = "test-results", ...options }: TestOptions): TestAPI<TerminalFixtures> =>
  base.extend<TerminalFixtures>({
    yard: async ({ task }, use) => {
      const deadline = deadlineOf(task)
      const yard = await open({ ...defaults, ...options })
      const evidence = new Evidence()
      const spawn: Yard["spawn"] = async (program) => {
        const session = await yard.spawn(program)
        deadlines.set(session, deadline)
        evidence.follow(session)
        return session
      }
      try {
        await use({ ...yard, spawn })
        if (task.result?.state === "fail") await evidence.report(task, failuresDirectory)
      } finally {
        await yard.close()
      }
    },
  })

/** vitest's `test`, with a `yard`. */
export const test: TestAPI<TerminalFixtures> = testWith({})
