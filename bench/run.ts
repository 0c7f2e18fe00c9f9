// pnpm bench [NAME[:WORDS]…] [--of WORDS]… [--rounds N] [--list] measures, and prints a Markdown table.
// docs/performance.md says what each argument selects.
import { readdirSync } from "node:fs"
import { parseArgs } from "node:util"
import { type Comparison, measure, narrowed } from "./Comparison.js"

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { of: { type: "string", multiple: true }, rounds: { type: "string" }, list: { type: "boolean" } },
})
if (!/^\d*$/.test(options.rounds ?? "")) throw new Error(`--rounds takes a whole number, not ${options.rounds}.`)

const wanted = (positionals.length > 0 ? positionals : [""]).map((argument) => argument.split(/:(.*)/))
const wordsFor = (file: string): Array<string> =>
  wanted.flatMap(([name = "", words = ""]) => (file.includes(name) ? words : []))

const chosen: Array<{ readonly file: string; readonly comparison: Comparison }> = []
for (const file of readdirSync(new URL("rows", import.meta.url)).filter((file) => wordsFor(file).length > 0)) {
  const { comparisons }: { comparisons: ReadonlyArray<Comparison> } = await import(`./rows/${file}`)
  for (const whole of comparisons.filter(({ work }) => wordsFor(file).some((words) => work.includes(words)))) {
    const comparison = narrowed(whole, options.of, options.rounds ? Number(options.rounds) : undefined)
    if (comparison.ratios.length > 0) chosen.push({ file, comparison })
  }
}
if (chosen.length === 0) throw new Error("No row matches. `pnpm bench --list` names them all.")

const figure = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 3 })

const print = ({ work, unit, ratios }: Comparison, medians: ReadonlyMap<string, number>): void => {
  const cell = (name: string): string => `${name}: ${figure(medians.get(name) ?? Number.NaN)} ${unit}`
  for (const [index, { of, to, atMost }] of ratios.entries()) {
    const ratio = (medians.get(of) ?? Number.NaN) / (to === undefined ? 1 : (medians.get(to) ?? Number.NaN))
    const bound = to === undefined ? `${atMost} ${unit}` : atMost
    const target = atMost === undefined ? "" : `≤ ${bound}${ratio <= atMost ? "" : ", **missed**"}`
    const peer = to === undefined ? ["", ""] : [cell(to), figure(ratio)]
    console.log(`| ${[index === 0 ? work : "", cell(of), ...peer, target].join(" | ")} |`)
  }
}

if (options.list) for (const { file, comparison } of chosen) console.log(`${file}:${comparison.work}`)
else {
  console.log("| Work | Ours | Peer | Ratio | Target |\n|---|---|---|---|---|")
  for (const { comparison } of chosen) print(comparison, await measure(comparison))
}
