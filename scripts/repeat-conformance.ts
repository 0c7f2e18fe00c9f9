// Looks for flakes: runs the conformance suite again and again on each driver, with every core kept busy.
//   node --import tsx scripts/repeat-conformance.ts [--times 20] [--only TEXT] [--no-load] [DRIVER…]
import { execFile, spawn } from "node:child_process"
import { availableParallelism } from "node:os"
import { parseArgs } from "node:util"
import type { CaseResult } from "ptyard/testing"
import { root } from "./workspace.js"

const { values, positionals } = parseArgs({
  options: {
    times: { type: "string", default: "20" },
    only: { type: "string", default: "" },
    "no-load": { type: "boolean" },
  },
  allowPositionals: true,
})
const times = Number(values.times)
if (!Number.isInteger(times) || times < 1) {
  console.error(`--times must be a whole number above 0, not ${JSON.stringify(values.times)}.`)
  process.exit(2)
}
const drivers = positionals.length > 0 ? positionals : ["fake", "node-pty", "script", "bun"]

/** Each spins until its parent changes, so none outlives this script, even if that is killed. */
const keepCoresBusy = () =>
  Array.from({ length: availableParallelism() }, () =>
    spawn(process.execPath, ["-e", `while (process.ppid === ${process.pid});`], { stdio: "ignore" }),
  )

/** Runs the suite once, and gives a line for each failure. */
const failuresOf = (driver: string): Promise<Array<string>> => {
  const [runtime, ...flags] = driver === "bun" ? ["node_modules/.bin/bun"] : [process.execPath, "--import", "tsx"]
  const args = [...flags, "apps/cli/src/bin/ptyard.ts", "conformance", "--driver", driver, `--only=${values.only}`]
  return new Promise((resolve) => {
    execFile(runtime as string, [...args, "--json"], { cwd: root }, (error, stdout, stderr) => {
      if (stdout === "") return resolve([`The suite did not run: ${stderr.trim() || error?.message}`])
      const { cases }: { cases: Array<CaseResult> } = JSON.parse(stdout)
      resolve(cases.filter(({ passed }) => !passed).map((one) => `${one.behaviour}: ${one.name} -- ${one.message}`))
    })
  })
}

const spinners = values["no-load"] ? [] : keepCoresBusy()
try {
  for (const driver of drivers) {
    const startedAt = performance.now()
    let clean = 0
    for (let run = 1; run <= times; run++) {
      const failures = await failuresOf(driver)
      if (failures.length === 0) clean += 1
      else process.exitCode = 1
      for (const failure of failures) console.log(`${driver}, run ${run}: ${failure}`)
    }
    const seconds = (performance.now() - startedAt) / 1_000 / times
    console.log(`${driver}: ${clean} of ${times} runs passed, ${seconds.toFixed(1)} s each`)
  }
} finally {
  for (const spinner of spinners) spinner.kill()
}
