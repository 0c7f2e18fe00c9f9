import { spawn } from "node:child_process"
import { join } from "node:path"
import { expect, it, onTestFinished, vi } from "vitest"
import { guardian } from "../src/guardian/guardian.js"
import { ProcessTree } from "../src/processes/ProcessTree.js"
import { systemTable } from "../src/processes/systemTable.js"
import { stageHost } from "./hosts/stage.js"
import { follow } from "./processes.js"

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

const hosts = stageHost("untimelyHost")

// On `script`, a program does not begin until the host knows its pid.
it.each(["node-pty", "bun"])("ends a program whose host died before it knew the pid, on %s", async (driver) => {
  const readyFile = join(hosts.folder(), "tmp", driver)
  const script = `trap '' HUP TERM; (env -i sleep 600 & echo $! >${readyFile}); exec sleep 600`
  const { host, report } = await hosts.start({ driver }, { script, readyFile })
  const processes = follow(report)
  expect(processes.alive()).toEqual(["program", "job"])
  host.kill("SIGKILL")
  await processes.dwindleTo([])
})
