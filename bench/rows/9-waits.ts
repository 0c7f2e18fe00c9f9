import type { Comparison, Sample } from "../Comparison.js"
import { inUnbundledWorker } from "../contenders.js"

const modes = {
  "with the witness": ["input"],
  "without it": ["input", "unwitnessed"],
  "500 ms of silence": ["idle"],
}

/** One pass through the programs serves every row. */
const passes = new Map<string, Promise<Sample>>()

const row = (
  work: string,
  unit: string,
  figure: string | undefined,
  atMost: readonly [number, number] | [],
): Comparison => ({
  work: `True waits: ${work}`,
  unit,
  rounds: 0,
  contenders: Object.fromEntries(
    Object.entries(modes).map(([name, args]) => [
      name,
      async () => {
        const pass = passes.get(name) ?? inUnbundledWorker("trueWaits", ["node-pty", ...args])
        passes.set(name, pass)
        const { value, also } = await pass
        return { value: figure === undefined ? value : (also?.[figure] ?? Number.NaN) }
      },
    ]),
  ),
  ratios: Object.keys(modes).map((of, index) => ({ of, atMost: atMost[index] })),
})

export const comparisons: ReadonlyArray<Comparison> = [
  row("steps", "steps", "steps", []),
  row("ended before the work was done", "steps", undefined, [0, 0]),
  row("ended for another reason than the one asked for", "%", "unanswered", [3, 10]),
  row("median delay after the truth", "ms", "delay", [20, 150]),
]
