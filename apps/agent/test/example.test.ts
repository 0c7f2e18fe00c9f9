import { execFileSync } from "node:child_process"
import { expect, test } from "vitest"
import { bundled } from "../../../test/bundled.js"
import { root } from "./system.js"

test("the example host refuses a command, holds a dialogue and is told of the exit", () => {
  const run = [bundled("examples/agent-host.ts")]
  const output = execFileSync(process.execPath, run, { cwd: root, encoding: "utf8" })
  expect(output).toMatch(/^Tools: pty_spawn, .*\nError: .*\n42\n.*<pty_exited>\nID: repl\n.*Exit Code: 0\n/s)
})
