import { createHash } from "node:crypto"
import { basename, join, relative } from "node:path"
import { type OpenOptions, open, type Yard } from "@ptyard/embed"
import { Evidence, type Test } from "../evidence/Evidence.js"
import { type Failure, report, saveTrace } from "../evidence/report.js"

/** What `open` takes. By default the environment is `minimal`, the size 80 by 24, and any directory is allowed. */
export interface TestOptions extends OpenOptions {
  /** Where a failed test saves its trace, pictures and recordings. Default `test-results`. */
  readonly failuresDirectory?: string | undefined
}

/** With `CI` or `NO_COLOR` inherited, a program would draw one thing on a laptop and another in CI. */
const defaults: OpenOptions = { environment: "minimal", size: { cols: 80, rows: 24 }, outsideProject: "allow" }

const fileNameOf = (text: string): string =>
  Array.from(text.replace(/[^\p{L}\p{N}]+/gu, "-"))
    .slice(0, 40)
    .join("")
    .replace(/^-|-$/g, "")

/** How often each test's name has come up, since two tests of a file may share one. */
const namesakes = new Map<string, number>()

const folderOf = ({ file, name }: Test): string => {
  const identity = `${relative(process.cwd(), file)} ${name}`
  const count = (namesakes.get(identity) ?? 0) + 1
  namesakes.set(identity, count)
  const id = createHash("sha256").update(`${identity} ${count}`).digest("hex").slice(0, 6)
  return [basename(file).replace(/\..*/, ""), name, id].map(fileNameOf).filter(Boolean).join("-")
}

/** The error of a test that ran out of time, which names the calls that it was in. */
export const outOfTime = ({ steps }: Evidence): Error => {
  const calls = steps.filter(({ ending }) => ending === undefined).map(({ name }) => `${name}(…)`)
  return new Error(`The test ran out of time${calls.length === 0 ? "" : ` in ${calls.join(" and ")}`}.`)
}

const folders = new WeakMap<Evidence, string>()

/** For a failure that the runner will not print, since it has given up on the test. */
export const printFailure = ({ test }: Evidence, message: string): void =>
  void process.stderr.write(`${test.name}: ${message}\n`)

/** Playwright Test ends a worker whose test has run out of time, so this is the last chance for its trace. */
const atExit = (): void => {
  for (const evidence of Evidence.open) {
    const { message } = outOfTime(evidence)
    printFailure(evidence, `${message}\n${saveTrace(folders.get(evidence) ?? "", evidence, message)}`)
  }
}

/** One test's registry, for any runner. */
export interface Terminals {
  readonly yard: Yard
  readonly evidence: Evidence
  /** Saves the evidence, and adds the screens and its paths to the error. */
  report(failure: Failure): Promise<void>
  /** Ends all that the test started. */
  close(): Promise<void>
}

export const openTerminals = async (test: Test, given: TestOptions): Promise<Terminals> => {
  const { failuresDirectory = "test-results", ...options } = given
  const folder = join(failuresDirectory, folderOf(test))
  const yard = await open({ ...defaults, ...options })
  const evidence = new Evidence(test)
  folders.set(evidence, folder)
  if (Evidence.open.add(evidence).size === 1) process.on("exit", atExit)
  return {
    yard: evidence.watch(yard),
    evidence,
    report: (failure) => report(evidence, failure, folder),
    close: () => {
      if (Evidence.open.delete(evidence) && Evidence.open.size === 0) process.off("exit", atExit)
      return yard.close()
    },
  }
}
