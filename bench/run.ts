// pnpm bench [NAME…] measures the files of rows/ whose names hold a NAME, or all, and prints a Markdown table.
import { readdirSync } from "node:fs"
import { type Comparison, measure } from "./Comparison.js"

const wanted = process.argv.slice(2)
const files = readdirSync(new URL("rows", import.meta.url)).filter(
  (file) => wanted.length === 0 || wanted.some((name) => file.includes(name)),
)

const figure = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 3 })

console.log("| Work | Ours | Peer | Ratio | Target |\n|---|---|---|---|---|")
for (const file of files) {
  const { comparisons }: { comparisons: ReadonlyArray<Comparison> } = await import(`./rows/${file}`)
  for (const comparison of comparisons) {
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
