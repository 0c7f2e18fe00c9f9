import { execFileSync } from "node:child_process"
import { writeFileSync } from "node:fs"
import type { Comparison } from "../Comparison.js"
import { cached, inWorker } from "../contenders.js"

const haystack = (): string =>
  cached("haystack.log", (path) => {
    const line = (_: unknown, index: number): string =>
      `${`${{ 4000: "error", 9000: "warn" }[index] ?? "info"} ${index} wrote a module where it was wanted `.padEnd(79, "abcdefgh")}\n`
    writeFileSync(path, Array.from({ length: 12_500 }, line).join(""))
  })

const searching = (pattern: string, atMost: number): Comparison => ({
  work: `Search 1M characters for \`${pattern.replace("|", "\\|")}\``,
  unit: "ms",
  contenders: {
    "grep -E": async () => {
      const file = haystack()
      const start = performance.now()
      const output = execFileSync("grep", ["-En", pattern, file], { encoding: "utf8" })
      return { value: performance.now() - start, output }
    },
    search: () => inWorker("search", [pattern, haystack()]),
  },
  ratios: [{ of: "search", to: "grep -E", atMost }],
})

export const comparisons: ReadonlyArray<Comparison> = [searching("error", 0.5), searching("error|warn", 1)]
