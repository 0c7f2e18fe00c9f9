import type { Comparison } from "../Comparison.js"
import { inC, inWorker, logFile } from "../contenders.js"

const supervised = (...args: Array<string>) => inWorker("supervised", args)

export const comparisons: ReadonlyArray<Comparison> = [
  {
    work: "`cat` of 50 MB into a raw session, through the supervisor",
    unit: "ms",
    contenders: {
      C: () => inC("cat", logFile()),
      supervisor: () => supervised("time", "cat", logFile()),
      durable: () => supervised("durable", "cat", logFile()),
    },
    ratios: [
      { of: "supervisor", to: "C", atMost: 1.5 },
      { of: "durable", to: "C", atMost: 1.5 },
    ],
  },
  {
    work: "The daemon's peak memory, while a client stalls and its program runs `yes`",
    unit: "MB",
    rounds: 1,
    contenders: {
      "no output": () => supervised("frozen", "sleep", "600"),
      "frozen host": () => supervised("frozen", "yes", "y".repeat(79)),
      "version 1 client": () => supervised("deaf", "yes", "y".repeat(79)),
    },
    ratios: ["frozen host", "version 1 client"].map((of) => ({ of, to: "no output", atMost: 1.1 })),
  },
]
