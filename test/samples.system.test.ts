// A sample in the manual may say what it prints, in a comment after each `console.log`. Every such sample is run,
// and so are those of the last release that have since changed or gone.
import { execFile } from "node:child_process"
import { mkdirSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { buildSync } from "esbuild"
import { beforeAll, expect, it } from "vitest"
import { bundling } from "../scripts/bundling.js"
import { root } from "../scripts/workspace.js"
import { inCheckout, samples } from "./manual.js"
import released from "./releases/last/samples.json" with { type: "json" }

const folder = join(root, ".cache/samples-run")

const todays = samples("ts")
const former = Object.entries(released)
  .filter(([name, code]) => !name.startsWith("example") && !todays.some((sample) => sample.code === code))
  .map(([name, code]) => ({ name: `${name}-released`, code }))

// The README's is one of the examples, and is run with them.
const runnable = [...todays, ...former]
  .map((sample) => ({
    ...sample,
    prints: [...sample.code.matchAll(/console\.log\(.*\) \/\/ (.*)/g)].map(([, line]) => line),
  }))
  .filter(({ name, prints }) => prints.length > 0 && !name.startsWith("README"))

beforeAll(() => {
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  for (const { name, code } of runnable) writeFileSync(join(folder, `${name}.ts`), inCheckout(code))
  const entryPoints = runnable.map(({ name }) => join(folder, `${name}.ts`))
  buildSync({ ...bundling, entryPoints, outdir: folder, splitting: true })
})

it.each(runnable)("$name prints what its comments say", async ({ name, prints }) => {
  const env = { PATH: process.env.PATH, HOME: folder }
  const { stdout } = await promisify(execFile)(process.execPath, [`${name}.js`], { cwd: folder, env })
  expect(stdout).toBe(`${prints.join("\n")}\n`)
})
