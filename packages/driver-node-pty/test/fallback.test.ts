import { rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { stageHost } from "../../posix/test/hosts/stage.js"

const hosts = stageHost("autoHost")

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
