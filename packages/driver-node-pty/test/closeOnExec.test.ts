import { execFileSync } from "node:child_process"
import { readdirSync, readlinkSync } from "node:fs"
import { open } from "ptyard"
import * as pty from "ptyard/node-pty"
import { expect, it, onTestFinished } from "vitest"
import { orUndefined } from "../../posix/src/errno.js"

const masters = () =>
  readdirSync("/proc/self/fd").filter((fd) => orUndefined(() => readlinkSync(`/proc/self/fd/${fd}`))?.endsWith("ptmx"))

it("keeps its terminals from a child that the host starts by itself", async () => {
  const before = masters()
  const yard = await open({ driver: "node-pty" })
  onTestFinished(() => yard.close())
  await yard.spawn({ command: "cat" })
  const dropIn = pty.spawn("cat")
  onTestFinished(() => new Promise((resolve) => [dropIn.onExit(() => resolve()), dropIn.kill()]))
  const ours = masters().filter((fd) => !before.includes(fd))
  const inherited = execFileSync("ls", ["-l", "/proc/self/fd/"], { encoding: "utf8" })
  expect(ours).toHaveLength(2)
  for (const fd of ours) expect(inherited).not.toMatch(new RegExp(` ${fd} -> .*ptmx`))
})
