// test PROJECT… [--built] [--long] [FILTER…]: runs vitest's projects side by side, each under its own runtime, and adds
// up their results. `--built` says that dist/ is up to date, and `--long` runs each test at its full size.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join, relative } from "node:path"
import { installPeers } from "./peers.js"
import { root } from "./workspace.js"

const runtimes: Readonly<Record<string, readonly [string, ...Array<string>]>> = {
  node: [process.execPath],
  bun: [join(root, "node_modules/.bin/bun"), "--bun"],
  system: [process.execPath],
  packaging: [process.execPath],
}

interface Report {
  readonly numPassedTests: number
  readonly numFailedTests: number
  readonly testResults: ReadonlyArray<FileReport>
}

interface FileReport {
  readonly name: string
  readonly status: string
  /** Why the file did not load. */
  readonly message: string
  readonly assertionResults: ReadonlyArray<{ readonly title: string; readonly failureMessages: ReadonlyArray<string> }>
}

/** What test/setup.ts notes of each file. */
interface Cost {
  readonly file: string
  readonly cpu: number
  readonly seconds: number
}

const words = process.argv.slice(2)
const projects = Object.entries(runtimes).filter(([name]) => words.includes(name))
const filters = words.filter((word) => !Object.hasOwn(runtimes, word) && word !== "--built" && word !== "--long")
if (words.includes("--long")) process.env.PTYARD_TEST_LONG = "1"
const results = join(root, ".cache/results")

/** What failed in a file, in brief. It is printed last, since a log's end is often all that one is shown. */
const failuresIn = ({ name, message, assertionResults }: FileReport): Array<string> => {
  const brief = (text: string): string => text.split("\n", 3).join("\n").slice(0, 600)
  const tests = assertionResults.flatMap(({ title, failureMessages: [first] }) =>
    first === undefined ? [] : [`${title}\n  ${brief(first)}`],
  )
  return (tests.length > 0 ? tests : [brief(message)]).map((failure) => `${relative(root, name)} > ${failure}`)
}

const run = async ([project, [runtime, ...flags]]: (typeof projects)[number]) => {
  const [report, costs] = [join(results, `${project}.json`), join(results, `${project}-costs.jsonl`)]
  rmSync(report, { force: true })
  writeFileSync(costs, "")
  const options = ["--project", project, "--reporter=default", "--reporter=json", `--outputFile.json=${report}`]
  // A filter may well match nothing in one of the projects.
  if (filters.length > 0) options.push("--passWithNoTests", ...filters)
  const vitest = spawn(runtime, [...flags, join(root, "node_modules/vitest/vitest.mjs"), "run", ...options], {
    cwd: root,
    env: { ...process.env, PTYARD_TEST_COSTS: costs },
    // On a terminal, each would draw its progress over the others'.
    stdio: ["ignore", "pipe", "inherit"],
  })
  vitest.stdout.pipe(process.stdout)
  const [status] = await once(vitest, "exit")
  if (!existsSync(report)) throw new Error(`vitest ended with status ${status} and no report.`)
  const { numPassedTests, numFailedTests, testResults }: Report = JSON.parse(readFileSync(report, "utf8"))
  const failures = testResults.filter((file) => file.status === "failed").flatMap(failuresIn)
  const lines = readFileSync(costs, "utf8").split("\n").slice(0, -1)
  return {
    project,
    passed: numPassedTests,
    // A file that does not load fails no test, and nor does an error that nothing catches.
    failed: Math.max(numFailedTests, status === 0 ? 0 : 1),
    causes: status === 0 || failures.length > 0 ? failures : ["an error outside the tests"],
    costs: lines.map((line): Cost & { project: string } => ({ ...JSON.parse(line), project })),
  }
}

mkdirSync(results, { recursive: true })
if (words.includes("system") && !words.includes("--built")) await import("./build.js")

// A project that cannot run counts as a failure, and the others go on to their end.
const outcomes = await Promise.all(
  projects.map(async (entry) => {
    const [project] = entry
    try {
      if (project === "system") await installPeers()
      return await run(entry)
    } catch (error) {
      return { project, passed: 0, failed: 1, causes: [String(error)], costs: [] }
    }
  }),
)

const sum = (numbers: ReadonlyArray<number>): number => numbers.reduce((total, one) => total + one, 0)
const column = (seconds: number): string => seconds.toFixed(1).padStart(7)

const costs = outcomes.flatMap((outcome) => outcome.costs).sort((one, other) => other.cpu - one.cpu)
console.log(`\n  CPU s  clock s  The costliest files, of ${sum(costs.map(({ cpu }) => cpu)).toFixed(0)} CPU seconds`)
for (const { cpu, seconds, project, file } of costs.slice(0, 10))
  console.log(`${column(cpu)}  ${column(seconds)}  ${file} (${project})`)
console.log()
for (const { project, causes } of outcomes) for (const cause of causes) console.log(`FAILED in ${project}: ${cause}`)

const [passed, failed] = [sum(outcomes.map(({ passed }) => passed)), sum(outcomes.map(({ failed }) => failed))]
console.log(`${passed} passed, ${failed} failed`)
process.exitCode = failed === 0 && passed > 0 ? 0 : 1
