// search PATTERN FILE: the median time to search a session that has printed the file.
import { median } from "../Comparison.js"
import { inYard, timeEach } from "./host.js"

const [pattern = "", file = ""] = process.argv.slice(2)

await inYard("node-pty", { maxOutput: 1_100_000 }, async (yard) => {
  const session = await yard.spawn({ command: "cat", args: [file] })
  await session.exit()
  let output = ""
  const times = await timeEach(21, async () => {
    output = (await session.search({ pattern })).matches.map(({ number, text }) => `${number}:${text}\n`).join("")
  })
  return { value: median(times), output }
})
