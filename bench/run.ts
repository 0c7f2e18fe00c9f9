// pnpm bench [NAME[:WORDS]…] measures the files of rows/ whose names hold a NAME, or all, and prints a Markdown table.
// With WORDS, it measures only the file's comparisons whose work holds them.
import { readdirSync } from "node:fs"
import { type Comparison, measure } from "./Comparison.js"

const wanted = (process.argv.length > 2 ? process.argv.slice(2) : [""]).map((argument) => argument.split(":"))
const wordsFor = (file: string): Array<string> =>
  wanted.flatMap(([name = "", words = ""]) => (file.includes(name) ? words : []))
const files = readdirSync(new URL("rows", import.meta.url)).filter((file) => wordsFor(file).length > 0)

const figure = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 3 })

console.log("| Work | Ours | Peer | Ratio | Target |\n|---|---|---|---|---|")
for (const file of files) {
  const { comparisons }: { comparisons: ReadonlyArray<Comparison> } = await import(`./rows/${file}`)
  for (const comparison of comparisons) {
    if (!wordsFor(file).some((words) => comparison.work.includes(words))) continue
    const medians = await measure(comparison)
    const cell = (name: string): string => `${name}: ${figure(medians.get(name) ?? Number.NaN)} ${comparison.unit}`
    for (const [index, { of, to, atMost }] of comparison.ratios.entries()) {
      const ratio = (medians.get(of) ?? Number.NaN) / (to === undefined ? 1 : (medians.get(to) ?? Number.NaN))
      const bound = to === undefined ? `${atMost} ${comparison.unit}` : atMost
      const target = atMost === undefined ? "" : `≤ ${bound}${ratio <= atMost ? "" : ", **missed**"}`
      const peer = to === undefined ? ["", ""] : [cell(to), figure(ratio)]
      console.log(`| ${[index === 0 ? comparison.work : "", cell(of), ...peer, target].join(" | ")} |`)
    }
  }
}
