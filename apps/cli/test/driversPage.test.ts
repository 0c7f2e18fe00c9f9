import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { BunDriver } from "@ptyard/driver-bun"
import { NodePtyDriver } from "@ptyard/driver-node-pty"
import { ScriptDriver } from "@ptyard/driver-script"
import { SupervisorDriver } from "@ptyard/driver-supervisor"
import { expect, it } from "vitest"
import { without } from "../src/weaknesses.js"

const page = fileURLToPath(new URL("../../../docs/drivers.md", import.meta.url))
const drivers = { "node-pty": NodePtyDriver, bun: BunDriver, script: ScriptDriver, supervisor: SupervisorDriver }

const row = (cells: Array<string>) => `| ${cells.join(" | ")} |\n`

it("shows each driver's real capabilities in docs/drivers.md (`vitest -u` rewrites the table)", async () => {
  expect(Object.keys(without)).toEqual(Object.keys(NodePtyDriver.capabilities))
  const head = ["Capability", ...Object.keys(drivers).map((name) => `\`${name}\``), "Without it"]
  const rows = Object.entries(without).map(([capability, weaker]) => [
    `\`${capability}\``,
    ...Object.values(drivers).map(({ capabilities }) => (capabilities[capability] ? "yes" : "no")),
    weaker,
  ])
  const table = [head, head.map(() => "---"), ...rows].map(row).join("")
  const fresh = readFileSync(page, "utf8").replace(/(?<=<!-- capabilities -->\n).*(?=<!-- \/capabilities)/s, table)
  expect(fresh).toContain(table)
  await expect(fresh).toMatchFileSnapshot(page)
})
