// A user's project that tests the clack and Ink programs of examples/testing, with the built package installed.
import { execFile } from "node:child_process"
import { cpSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { stripVTControlCharacters } from "node:util"
import { peer } from "../../scripts/peers.js"
import { root } from "../../scripts/workspace.js"

/** It is inside the checkout, where it finds vitest and the package's dependencies. The caller removes it. */
export const makeProject = (): string => {
  const project = mkdtempSync(join(root, ".cache/cli-tests-"))
  cpSync(join(root, "examples/testing"), project, { recursive: true })
  // vitest would compile a linked package again, as if it were the project's own source.
  for (const part of ["package.json", "dist"])
    cpSync(join(root, part), join(project, "node_modules/ptyard", part), { recursive: true })
  for (const name of ["@clack", "ink", "react"])
    symlinkSync(join(peer("promptLibraries"), name), join(project, "node_modules", name))
  writeFileSync(join(project, "package.json"), '{ "type": "module" }')
  writeFileSync(join(project, "vitest.config.js"), "export default { test: { testTimeout: 60_000 } }")
  return project
}

/** One test, as vitest's JSON report has it. */
export interface TestResult {
  readonly title: string
  readonly status: string
  readonly duration: number
  readonly failureMessages: ReadonlyArray<string>
}

/** Runs vitest in a project, and gives its tests and all that it printed. */
export const runVitest = async (project: string, args: ReadonlyArray<string>, env: NodeJS.ProcessEnv = {}) => {
  const vitest = join(root, "node_modules/vitest/vitest.mjs")
  const reporters = ["--reporter=default", "--reporter=json", "--outputFile=report.json"]
  const printed = await new Promise<string>((resolve) =>
    execFile(
      process.execPath,
      [vitest, "run", ...reporters, ...args],
      { cwd: project, env: { PATH: process.env.PATH, ...env } },
      (_, stdout, stderr) => resolve(stripVTControlCharacters(stdout + stderr)),
    ),
  )
  const report: { testResults: Array<{ assertionResults: Array<TestResult> }> } = JSON.parse(
    readFileSync(join(project, "report.json"), "utf8"),
  )
  return { tests: report.testResults.flatMap((file) => file.assertionResults), printed }
}
