import { rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { stageHost } from "../../posix/test/hosts/stage.js"

const hosts = stageHost("autoHost")

it("on a runtime that reports musl, programs run on script, and node-pty says why", async () => {
  const musl = join(hosts.folder(), "musl.cjs")
  writeFileSync(musl, "process.report.getReport = () => ({ header: {} })")
  const { report } = await hosts.start({ driver: "auto", within: ["env", `NODE_OPTIONS=--require=${musl}`] }, {})
  expect(report).toMatchObject({ driver: "script", text: "24 80", message: expect.stringContaining("has musl") })
})

it.each([
  ["broken", (at: string) => writeFileSync(join(at, `prebuilds/${process.platform}-${process.arch}/pty.node`), "junk")],
  ["absent", (at: string) => rmSync(at, { recursive: true })],
])("with node-pty %s, programs run on script, and its own driver gives the remedy", async (_, damage) => {
  damage(join(hosts.folder(), "node_modules/node-pty"))
  const { report } = await hosts.start({ driver: "auto" }, {})
  expect(report).toEqual({
    driver: "script",
    text: "24 80",
    reason: "Unavailable",
    message: expect.stringContaining("npm install node-pty@"),
  })
})
