// fairness DRIVER FILE: the longest that the event loop is held, by a flood, then a search, then a stalled write.
import { median } from "../Comparison.js"
import { inYard, longestHold, timeEach } from "./host.js"

const [driver, file = ""] = process.argv.slice(2)

await inYard(driver, { history: "disk" }, async (yard) => {
  const session = await yard.spawn({ command: "cat", args: [file] })
  const flood = await longestHold(() => session.exit())
  const search = await longestHold(() => session.search({ pattern: "^.*(a|b).{30}z$" }))
  const deaf = await yard.spawn({ command: "sh", args: ["-c", "stty raw -echo; echo ready; exec sleep 600"] })
  await deaf.wait({ pattern: "ready" })
  const signal = AbortSignal.timeout(1_000)
  const write = await longestHold(() =>
    Promise.allSettled(Array.from({ length: 16 }, () => deaf.write("x".repeat(65_536), { signal }))),
  )
  // Pages far apart, so that none is served from the one before.
  const page = async (offset: number) =>
    median(await timeEach(200, (index) => session.lines({ offset: offset + (index % 10) * 2_000 })))
  await page(100_000)
  const also = { flood, search, write, firstPages: await page(0), lastPages: await page(-20_000) }
  return { value: Math.max(flood, search, write), also }
})
