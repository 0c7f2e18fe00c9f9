// A sample in the manual may say what it prints, in a comment after each `console.log`. Every such sample is run.
import { execFile } from "node:child_process"
import { mkdirSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { buildSync } from "esbuild"
import { beforeAll, expect, it } from "vitest"
import { bundling } from "../scripts/bundling.js"
import { root } from "../scripts/workspace.js"
import { samples } from "./manual.js"

const folder = join(root, ".cache/samples-run")

// The README's is one of the examples, and is run with them.
const runnable = samples("ts")
  .map((sample) => ({
    ...sample,
    prints: [...sample.code.matchAll(/console\.log\(.*\) \/\/ (.*)/g)].map(([, line]) => line),
  }))
  .filter(({ name, prints }) => prints.length > 0 && !name.startsWith("README"))

beforeAll(() => {
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  for (const { name, code } of runnable) writeFileSync(join(folder, `${name}.ts`), code)
  const entryPoints = runnable.map(({ name }) => join(folder, `${name}.ts`))
  buildSync({ ...bundling, entryPoints, outdir: folder, splitting: true })
})

it.each(runnable)("$name prints what its comments say", async ({ name, prints }) => {
  const env = { PATH: process.env.PATH, HOME: folder }
  const { stdout } = await promisify(execFile)(process.execPath, [`${name}.js`], { cwd: folder, env })
  expect(stdout).toBe(`${prints.join("\n")}\n`)
})
