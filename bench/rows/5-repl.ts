import { setTimeout as delay } from "node:timers/promises"
import { peer } from "../../scripts/peers.js"
import { type Comparison, median, type Sample } from "../Comparison.js"
import { inWorker } from "../contenders.js"
import { newPane, withTmuxServer } from "../tmux.js"

const count = 300

const replInTmux = (): Promise<Sample> =>
  withTmuxServer((tmux) => {
    const captureUntil = (pattern: RegExp): RegExpExecArray => {
      while (true) {
        const match = pattern.exec(tmux("capture-pane", "-p"))
        if (match !== null) return match
      }
    }
    tmux(...newPane(peer("python3")))
    captureUntil(/>>>/)
    let sum = 0
    const times = Array.from({ length: count }, (_, index) => {
      const start = performance.now()
      tmux("send-keys", `${index} * 7`, "Enter")
      sum += Number(captureUntil(new RegExp(`>>> ${index} \\* 7\n(\\d+)\n>>>`))[1])
      return performance.now() - start
    })
    return { value: median(times), output: String(sum) }
  })

const interruptInTmux = (): Promise<Sample> =>
  withTmuxServer(async (tmux) => {
    tmux("set-hook", "-g", "session-closed", "wait-for -S done", ";", ...newPane("yes", "y".repeat(79)))
    await delay(300)
    const start = performance.now()
    tmux("send-keys", "C-c", ";", "wait-for", "done")
    return { value: performance.now() - start }
  })

const repl = (wait: string) => () => inWorker("repl", [wait, String(count), peer("python3")])

export const comparisons: ReadonlyArray<Comparison> = [
  {
    work: "Type a line into Python, wait for the answer, read it",
    unit: "ms",
    rounds: 3,
    contenders: { tmux: replInTmux, pattern: repl("pattern"), input: repl("input") },
    ratios: [
      { of: "pattern", to: "tmux", atMost: 0.2 },
      { of: "input", to: "tmux", atMost: 1 },
    ],
  },
  {
    work: "Ctrl-C during a flood, until exit",
    unit: "ms",
    rounds: 11,
    contenders: {
      tmux: interruptInTmux,
      "a host's first": () => inWorker("repl", ["interrupt", "1"]),
      "its fourth": () => inWorker("repl", ["interrupt", "4"]),
    },
    ratios: [
      { of: "a host's first", to: "tmux", atMost: 2.4 },
      { of: "its fourth", to: "tmux", atMost: 1 },
    ],
  },
]
