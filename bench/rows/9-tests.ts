import { copyFileSync, readFileSync, rmSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { peer } from "../../scripts/peers.js"
import type { Comparison, Sample } from "../Comparison.js"
import { makeProject, runVitest } from "../cliTests/project.js"

const files = { ptyard: "cli.test.ts", tuistory: "tuistory.test.js" }

const prepare = (): string => {
  const project = makeProject()
  process.once("exit", () => rmSync(project, { recursive: true }))
  symlinkSync(join(peer("tuistory"), "../../tuistory"), join(project, "node_modules/tuistory"))
  copyFileSync(new URL(`../cliTests/${files.tuistory}`, import.meta.url), join(project, files.tuistory))
  return project
}

let prepared: string | undefined

const project = (): string => {
  prepared ??= prepare()
  return prepared
}

const run = async (file: string) => {
  const start = performance.now()
  const { tests, printed } = await runVitest(project(), [file])
  if (tests.length === 0 || tests.some(({ status }) => status !== "passed")) throw new Error(printed)
  return { whole: performance.now() - start, inTests: tests.reduce((sum, { duration }) => sum + duration, 0) }
}

const codeOf = (file: string): Array<string> =>
  readFileSync(join(project(), file), "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("//"))

const comparing = (
  work: string,
  unit: string,
  rounds: number,
  measure: (file: string) => Promise<number>,
): Comparison => ({
  work: `A clack and an Ink test: ${work}`,
  unit,
  rounds,
  contenders: Object.fromEntries(
    Object.entries(files).map(([name, file]) => [name, async (): Promise<Sample> => ({ value: await measure(file) })]),
  ),
  ratios: [{ of: "ptyard", to: "tuistory", atMost: 1 }],
})

export const comparisons: ReadonlyArray<Comparison> = [
  comparing("lines", "lines", 0, async (file) => codeOf(file).length),
  comparing("characters", "characters", 0, async (file) => codeOf(file).join("").length),
  comparing("time in the tests", "ms", 5, async (file) => (await run(file)).inTests),
  comparing("the whole run of vitest", "ms", 5, async (file) => (await run(file)).whole),
]
