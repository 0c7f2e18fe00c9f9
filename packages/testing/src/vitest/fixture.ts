import type { Yard } from "@ptyard/embed"
import { test as base, type TestAPI } from "vitest"
import { deadlineIn } from "../matchers/runners.js"
import { openTerminals, type TestOptions } from "../matchers/terminals.js"

/** What a test can take from its first argument. */
export interface TerminalFixtures {
  /** A registry of this test's own. All that it started is ended after the test. */
  readonly yard: Yard
}

/** A matcher gives up this long before its test would, so that the failure names what was awaited. */
const marginMs = 250

/** vitest's `test`, with a `yard` that is opened with these options. */
export const testWith = (options: TestOptions): TestAPI<TerminalFixtures> =>
  base.extend<TerminalFixtures>({
    yard: async ({ task }, use) => {
      const deadline = deadlineIn(task.timeout || Infinity, marginMs)
      const terminals = await openTerminals({ name: task.name, file: task.file.filepath, deadline }, options)
      try {
        await use(terminals.yard)
        const error = task.result?.errors?.at(-1)
        if (task.result?.state === "fail" && error !== undefined) await terminals.report(error)
      } finally {
        await terminals.close()
      }
    },
  })

/** vitest's `test`, with a `yard`. */
export const test: TestAPI<TerminalFixtures> = testWith({})
