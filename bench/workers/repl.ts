// repl pattern|input COUNT PYTHON: the median time to type a product into Python, and have its answer.
// repl interrupt COUNT: the time from Ctrl-C in a flood until exit, the last of so many times.
import { setTimeout as delay } from "node:timers/promises"
import { median } from "../Comparison.js"
import { inYard, timed, timeEach } from "./host.js"

const [job, count, command] = process.argv.slice(2)

await inYard("node-pty", { history: "disk" }, async (yard) => {
  if (job === "interrupt") {
    let value = Number.NaN
    for (let left = Number(count); left > 0; left--) {
      const flood = await yard.spawn({ command: "yes", args: ["y".repeat(79)] })
      await delay(300)
      value = await timed(() => flood.send({ keys: ["Ctrl+C"] }, { until: "exit", maxLength: 8_000 }))
    }
    return { value }
  }
  const python = await yard.spawn({ command })
  await python.wait({ until: "input" })
  let sum = 0
  const times = await timeEach(Number(count), async (index) => {
    const wait = job === "pattern" ? { pattern: "^>>> $" } : { until: "input" as const }
    const { lines } = await python.send({ text: `${index} * 7\n` }, wait)
    sum += Number(lines.at(-2)?.text)
  })
  return { value: median(times), output: String(sum) }
})
