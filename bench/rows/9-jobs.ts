import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { openToolbox } from "ptyard/agent"
import { type Job, jobs, type Outcome } from "../agent/jobs.js"
import { withCommands } from "../agent/withCommands.js"
import { withTmux } from "../agent/withTmux.js"
import { withTools } from "../agent/withTools.js"
import { withTuistory } from "../agent/withTuistory.js"
import type { Comparison } from "../Comparison.js"
import { builtPtyard, withDaemon } from "../daemon.js"

type Contender = (job: Job, directory: string) => Promise<Outcome>

const throughTools: Contender = async (job, directory) => {
  const toolbox = await openToolbox()
  return withTools(toolbox, job, directory).finally(toolbox.close)
}

/** Does all the jobs at the first call, and gives the same outcomes from then on. */
const once = (contender: Contender): (() => Promise<ReadonlyArray<Outcome>>) => {
  const outcomes: Array<Outcome> = []
  return async () => {
    for (const job of jobs.slice(outcomes.length)) {
      const directory = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-job-")))
      outcomes.push(
        await contender(job, directory).finally(() => rmSync(directory, { recursive: true, maxRetries: 5 })),
      )
    }
    return outcomes
  }
}

const throughCommands: Contender = (job, directory) =>
  withDaemon(({ env }) => withCommands(builtPtyard, env.PTYARD_HOME, job, directory))

const runs = {
  tools: once(throughTools),
  commands: once(throughCommands),
  tmux: once(withTmux),
  tuistory: once(withTuistory),
}

const against = (atMost?: number): Comparison["ratios"] => [
  { of: "tools", to: "tmux", atMost },
  { of: "commands", to: "tmux", atMost },
  { of: "commands", to: "tuistory" },
]

const toolsWithin = (atMost: number): Comparison["ratios"] => [{ of: "tools", atMost }, ...against(1)]

/** Counts do not vary with the machine's load, so one run of the jobs serves every row. */
const counting = (work: string, unit: string, count: (outcome: Outcome) => number, ratios = against()): Comparison => ({
  work: `Fifteen agent jobs: ${work}`,
  unit,
  rounds: 0,
  contenders: Object.fromEntries(
    Object.entries(runs).map(([name, run]) => [
      name,
      async () => ({ value: (await run()).reduce((sum, outcome) => sum + count(outcome), 0) }),
    ]),
  ),
  ratios,
})

const trimmed = (reply: string): string => reply.trimEnd()

export const comparisons: ReadonlyArray<Comparison> = [
  counting("done right", "jobs", ({ right }) => Number(right)),
  counting("calls", "calls", ({ replies }) => replies.length, toolsWithin(46)),
  counting("characters returned", "characters", ({ replies }) => replies.join("").length, toolsWithin(10_000)),
  counting("the same, without blank last rows", "characters", ({ replies }) => replies.map(trimmed).join("").length),
  counting("sleeps", "sleeps", ({ sleeps }) => sleeps, against(0).slice(0, 2)),
]
