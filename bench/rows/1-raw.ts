import type { Comparison } from "../Comparison.js"
import { inC, inWorker, localDrivers, logFile, runtimeOf } from "../contenders.js"

export const comparisons: ReadonlyArray<Comparison> = [
  {
    work: "`cat` of 50 MB into a raw session",
    unit: "ms",
    contenders: {
      C: () => inC("cat", logFile()),
      ...Object.fromEntries(
        localDrivers.map((driver) => [
          driver,
          () => inWorker("flood", [driver, "raw", "cat", logFile()], runtimeOf(driver)),
        ]),
      ),
    },
    ratios: localDrivers.map((of) => ({ of, to: "C", atMost: 1.5 })),
  },
]
