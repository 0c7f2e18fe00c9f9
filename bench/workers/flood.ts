// flood DRIVER raw|screen COMMAND [ARG…]: the time of a program in a session until it exits, and the memory.
import { collectGarbage, inYard, statusOf } from "./host.js"

const [driver, mode, command, ...args] = process.argv.slice(2)

await inYard(driver, mode === "raw" ? { screen: "off" } : { screen: "live", history: "disk" }, async (yard) => {
  const start = performance.now()
  const cpuBefore = process.cpuUsage()
  const session = await yard.spawn({ command, args })
  await session.exit()
  if (mode !== "raw") await session.lines({ offset: -1 })
  const value = performance.now() - start
  const { user, system } = process.cpuUsage(cpuBefore)
  const peak = statusOf("self", "VmHWM") / 1_024
  collectGarbage()
  return {
    value,
    output: String(await session.cursor()),
    also: { userMs: user / 1_000, systemMs: system / 1_000, peak, heap: process.memoryUsage().heapUsed / 2 ** 20 },
  }
})
