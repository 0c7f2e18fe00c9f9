// idle DRIVER off|live: this process's memory for each of 1,000 idle sessions, its wake-ups, and the time of a read.
import { setTimeout as delay } from "node:timers/promises"
import type { Session } from "ptyard"
import { median } from "../Comparison.js"
import { collectGarbage, inYard, statusOf, timeEach } from "./host.js"

const [driver, screen] = process.argv.slice(2)

/** The runtime gives freed memory back, and stops its own timers, only after some rest. */
const restMs = 12_000
const watchMs = 5_000

await inYard(driver, { screen: screen as "off" | "live" }, async (yard) => {
  const sessions: Array<Session> = []
  const grow = async (count: number) => {
    while (sessions.length < count) {
      const session = await yard.spawn({ command: "sh", args: ["-c", "seq 39; exec cat"] })
      let printed = ""
      for await (const { text } of session.stream()) {
        printed += text
        if (printed.endsWith("39\r\n")) break
      }
      // A screen draws only when somebody looks.
      if (screen === "live") await session.screen()
      sessions.push(session)
    }
    const read = median(await timeEach(20_000, async () => sessions[0]?.read())) * 1_000
    collectGarbage()
    await delay(restMs)
    const wakeUpsBefore = statusOf("self", "voluntary_ctxt_switches")
    await delay(watchMs)
    const wakeUps = ((statusOf("self", "voluntary_ctxt_switches") - wakeUpsBefore) * 1_000) / watchMs
    return { read, wakeUps, memory: statusOf("self", "VmRSS") }
  }
  const few = await grow(10)
  const many = await grow(1_000)
  const also = { wakeUps: many.wakeUps, readOf10: few.read, readOf1000: many.read }
  return { value: (many.memory - few.memory) / 990, also }
})
