// crowd DRIVER FILE: the longest that the event loop is held when many calls come at once.
import { inYard, longestHold } from "./host.js"

const [driver, file = ""] = process.argv.slice(2)

await inYard(driver, {}, async (yard) => {
  const many = <A>(count: number, call: (index: number) => Promise<A>) =>
    Promise.all(Array.from({ length: count }, (_, index) => call(index)))
  const flood = async (bytes: number) =>
    (await yard.spawn({ command: "head", args: ["-c", String(bytes), file] })).exit()
  // The first of each kind loads and compiles code, which is not what is measured.
  await (await yard.spawn({ command: "cat", name: "0" })).send({ text: "first\n" })
  await flood(100_000)

  const spawns = await longestHold(() => many(90, (index) => yard.spawn({ command: "cat", name: `cat-${index}` })))
  const cats = await many(90, (index) => yard.get(`cat-${index}`))
  const waits = await longestHold(() => Promise.all(cats.map((cat) => cat.send({ text: "line\n" }))))
  const kills = await longestHold(() => Promise.all(cats.map((cat) => cat.kill())))
  const floods = await longestHold(() => many(50, () => flood(1_000_000)))
  return { value: Math.max(spawns, waits, kills, floods), also: { spawns, waits, kills, floods } }
})
