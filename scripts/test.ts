// test PROJECT… [FILTER…]: runs vitest's projects in turn, each under its own runtime, and adds up their results.
import { spawnSync } from "node:child_process"
import { readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { installPeers } from "./peers.js"
import { root } from "./workspace.js"

const runtimes: Readonly<Record<string, readonly [string, ...Array<string>]>> = {
  node: [process.execPath],
  bun: [join(root, "node_modules/.bin/bun"), "--bun"],
  system: [process.execPath],
}

const words = process.argv.slice(2)
const filters = words.filter((word) => !Object.hasOwn(runtimes, word))
const report = join(root, ".cache/test-report.json")
let [passed, failed] = [0, 0]

for (const [project, [runtime, ...flags]] of Object.entries(runtimes).filter(([name]) => words.includes(name))) {
  if (project === "system") {
    installPeers()
    await import("./build.js")
  }
  rmSync(report, { force: true })
  const options = ["--project", project, "--reporter=default", "--reporter=json", `--outputFile.json=${report}`]
  // A filter may well match nothing in one of the projects.
  if (filters.length > 0) options.push("--passWithNoTests", ...filters)
  const vitest = join(root, "node_modules/vitest/vitest.mjs")
  const { status, error } = spawnSync(runtime, [...flags, vitest, "run", ...options], { cwd: root, stdio: "inherit" })
  if (error !== undefined) throw error
  const { numPassedTests, numFailedTests } = JSON.parse(readFileSync(report, "utf8"))
  passed += numPassedTests
  // A file that does not load fails no test.
  failed += Math.max(numFailedTests, status === 0 ? 0 : 1)
}

console.log(`${passed} passed, ${failed} failed`)
process.exitCode = failed === 0 && passed > 0 ? 0 : 1
