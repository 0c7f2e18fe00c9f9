// flood DRIVER raw|screen COMMAND [ARG…]: the time of a program in a session until it exits, and the peak memory.
import { inYard, statusOf } from "./host.js"

const [driver, mode, command, ...args] = process.argv.slice(2)

await inYard(driver, mode === "raw" ? { screen: "off" } : { screen: "live", history: "disk" }, async (yard) => {
  const start = performance.now()
  const session = await yard.spawn({ command, args })
  await session.exit()
  if (mode === "screen") await session.lines({ offset: -1 })
  const value = performance.now() - start
  return { value, output: String(await session.cursor()), also: { memory: statusOf("self", "VmHWM") / 1_024 } }
})
