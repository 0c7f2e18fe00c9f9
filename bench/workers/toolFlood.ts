// toolFlood DRIVER JSON [EARLIER]: the time of a `pty_spawn` with these arguments up to its finished reply, and the
// memory. EARLIER such calls come first, so that the host has compiled its code.
import type { LocalDriverName } from "ptyard"
import { openToolbox } from "ptyard/agent"
import { statusOf } from "./host.js"

const [driver, json = "{}", earlier = "0"] = process.argv.slice(2)

const toolbox = await openToolbox({ driver: driver as LocalDriverName })
const spawn = (args: object) =>
  toolbox.call(
    "pty_spawn",
    { until: "exit", waitMs: 600_000, ...args },
    { owner: "bench", directory: process.cwd(), permission: () => true },
  )

// A host's first spawn also starts its guardian.
await spawn({ command: "true" })
for (let call = 0; call < Number(earlier); call++) await spawn(JSON.parse(json))
const [start, cpuBefore] = [performance.now(), process.cpuUsage()]
const { text } = await spawn(JSON.parse(json))
const value = performance.now() - start
const { user, system } = process.cpuUsage(cpuBefore)
const also = { userMs: user / 1_000, systemMs: system / 1_000, peak: statusOf("self", "VmHWM") / 1_024 }
await toolbox.close()
console.log(JSON.stringify({ value, output: text, also }))
