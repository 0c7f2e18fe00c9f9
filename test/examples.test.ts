import { execFile } from "node:child_process"
import { promisify } from "node:util"
import { expect, it } from "vitest"
import { bundled } from "./bundled.js"

it.each(["embed-effect", "embed-promises"])("examples/%s.ts gets its answer from a REPL", async (name) => {
  const env = { ...process.env, NODE_REPL_HISTORY: "" }
  const { stdout } = await promisify(execFile)(process.execPath, [bundled(`examples/${name}.ts`)], { env })
  expect(stdout).toBe("> 6 * 7\n42\n> \n")
})
