// trueWaits DRIVER input|idle [unwitnessed]: goes through the steps of the programs that the rules were not built on, and counts how its waits ended.
import { median } from "../Comparison.js"

const [driver, until, unwitnessed] = process.argv.slice(2)
// This is read when the drivers load.
if (unwitnessed !== undefined) process.env.PTYARD_PROCFS = "0"
const { inYard } = await import("./host.js")
const { play } = await import("../waits/play.js")
const { unseen } = await import("../waits/unseen.js")

await inYard(driver, {}, async (yard) => {
  const played = []
  for (const program of unseen) played.push(...(await play(yard, program, until === "idle" ? "idle" : "input")))
  const answered = played.filter(({ reason }) => reason === until)
  const early = answered.filter(({ isEarly }) => isEarly)
  if (until === "input")
    for (const { step, reason, isEarly } of played)
      if (isEarly || reason !== until) console.error(`${reason}${isEarly ? ", early" : ""}: ${step}`)
  const delay = median(answered.filter(({ isEarly }) => !isEarly).map(({ delayMs }) => delayMs))
  return {
    value: early.length,
    also: { steps: played.length, unanswered: 100 - (100 * answered.length) / played.length, delay },
  }
})
