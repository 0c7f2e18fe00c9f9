// flood DRIVER raw|screen time|memory COMMAND [ARG…]: runs a program in a session until it exits.
import { type LocalDriverName, open } from "ptyard"

const [driver, mode, figure, command, ...args] = process.argv.slice(2)
const yard = await open({
  driver: driver as LocalDriverName,
  size: { cols: 120, rows: 40 },
  ...(mode === "raw" ? { screen: "off" } : { screen: "live", history: "disk" }),
})
// The first spawn of a host also starts its guardian.
await (await yard.spawn({ command: "true" })).exit()

const start = performance.now()
const session = await yard.spawn({ command, args })
await session.exit()
if (mode === "screen") await session.lines({ offset: -1 })
const time = performance.now() - start

const value = figure === "time" ? time : process.resourceUsage().maxRSS / 1_024
console.log(JSON.stringify({ value, output: figure === "time" ? String(await session.cursor()) : undefined }))
await yard.close()
