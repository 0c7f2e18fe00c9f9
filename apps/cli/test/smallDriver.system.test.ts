import { spawn } from "node:child_process"
import { once } from "node:events"
import { text } from "node:stream/consumers"
import { conformanceCases } from "@ptyard/testing"
import { expect, it } from "vitest"

it("passes the example driver, with a line for each case and a total", { timeout: 600_000 }, async () => {
  const args = ["--import", "tsx", "apps/cli/src/bin/ptyard.ts", "conformance", "--driver", "examples/small-driver.ts"]
  const run = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] })
  const [output, [status]] = await Promise.all([text(run.stdout), once(run, "exit")])
  const lines = output.trimEnd().split("\n")
  expect(lines.filter((line) => !line.startsWith("pass  "))).toEqual([`${conformanceCases.length} passed, 0 failed`])
  expect([status, lines.length]).toEqual([0, conformanceCases.length + 1])
})
