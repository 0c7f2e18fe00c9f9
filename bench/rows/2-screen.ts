import type { Comparison, Sample } from "../Comparison.js"
import { inC, inWorker, localDrivers, logFile, runtimeOf } from "../contenders.js"
import { newPane, withTmuxServer } from "../tmux.js"

/** tmux keeps its default of 2,000 lines, where ours keeps them all. */
const inTmux = (file: string): Promise<Sample> =>
  withTmuxServer((tmux) => {
    const start = performance.now()
    tmux(...newPane("sh", "-c", 'cat "$0"; tmux wait-for -S done; cat', file), ";", "wait-for", "done")
    const value = performance.now() - start
    if (!tmux("capture-pane", "-p").includes("info 624999 ")) throw new Error("tmux does not show the last line")
    return { value }
  })

const contenders = (style: "plain" | "coloured", drivers: ReadonlyArray<string>): Comparison["contenders"] => ({
  C: () => inC("cat", logFile(50, style)),
  tmux: () => inTmux(logFile(50, style)),
  ...Object.fromEntries(
    drivers.map((driver) => [
      driver,
      () => inWorker("flood", [driver, "screen", "cat", logFile(50, style)], runtimeOf(driver)),
    ]),
  ),
})

export const comparisons: ReadonlyArray<Comparison> = [
  {
    work: "`cat` of 50 MB, with a live screen and history on disk",
    unit: "ms",
    contenders: contenders("plain", localDrivers),
    ratios: [...localDrivers.map((of) => ({ of, to: "C", atMost: 1.5 })), { of: "node-pty", to: "tmux" }],
  },
  {
    work: "The same, coloured",
    unit: "ms",
    rounds: 3,
    contenders: contenders("coloured", ["node-pty"]),
    ratios: ["C", "tmux"].map((to) => ({ of: "node-pty", to })),
  },
]
