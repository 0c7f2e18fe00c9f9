import { spawn } from "node:child_process"
import { expect, it, onTestFinished, vi } from "vitest"
import { guardian } from "../src/guardian/guardian.js"
import { ProcessTree } from "../src/processes/ProcessTree.js"
import { systemTable } from "../src/processes/systemTable.js"

it("tells the guardian of a program before it looks the program up, which takes a run of ps on macOS", () => {
  const tree = new ProcessTree("tree")
  const program = spawn("sleep", ["600"], { detached: true })
  onTestFinished(() => {
    tree.release()
    program.kill()
  })
  const [told, lookedUp] = [vi.spyOn(guardian, "endAtDeath"), vi.spyOn(systemTable, "read")]
  tree.started(program.pid)
  expect(told.mock.invocationCallOrder[0]).toBeLessThan(lookedUp.mock.invocationCallOrder[0])
})
