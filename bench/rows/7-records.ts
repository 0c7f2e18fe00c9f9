import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Comparison, Sample } from "../Comparison.js"
import { withDaemon } from "../daemon.js"
import { megabytes, plainOutput } from "../realOutput.js"

/** A daemon that cannot make its records' directory keeps history in nameless files, and saves nothing. */
const flood = (hasRecords: boolean) => (): Promise<Sample> =>
  withDaemon(async ({ env, ptyard }) => {
    mkdirSync(env.PTYARD_HOME, { mode: 0o700 })
    if (!hasRecords) writeFileSync(join(env.PTYARD_HOME, "terminals"), "")
    const file = plainOutput("lines")
    await ptyard("start", "first", "--until", "exit", "--", "true")
    const start = performance.now()
    const output = await ptyard("start", "flood", "--until", "exit", "--timeout", "600", "--", "cat", file)
    return { value: performance.now() - start, output }
  })

export const comparisons: ReadonlyArray<Comparison> = [
  {
    work: `${megabytes} MB of plain text through \`ptyard start\`, for the cost of its record`,
    unit: "ms",
    // The difference that counts is smaller than the noise of a few rounds.
    rounds: 21,
    contenders: { "with a record": flood(true), without: flood(false) },
    ratios: [{ of: "with a record", to: "without", atMost: 1.1 }],
  },
]
