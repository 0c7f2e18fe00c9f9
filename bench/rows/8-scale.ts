import type { Comparison, Sample } from "../Comparison.js"
import { allDrivers, inWorker, logFile, runtimeOf } from "../contenders.js"

const runs = new Map<string, Promise<Sample>>()

/** One figure of a worker's run on a driver. These runs are long, so each is made once and gives several. */
const figureOf =
  (figure: string, worker: string, driver: string, ...args: Array<string>) =>
  async (): Promise<Sample> => {
    const key = [worker, driver, ...args].join()
    const run = runs.get(key) ?? inWorker(worker, [driver, ...args], runtimeOf(driver))
    runs.set(key, run)
    const { value, also } = await run
    return { value: also?.[figure] ?? value }
  }

type Contender = (driver: string) => () => Promise<Sample>

const bounded = (work: string, unit: string, contender: Contender, bound: { atMost?: number }): Comparison => ({
  work,
  unit,
  rounds: 0,
  contenders: Object.fromEntries(allDrivers.map((driver) => [driver, contender(driver)])),
  ratios: allDrivers.map((of) => ({ of, ...bound })),
})

/** Each driver beside itself, at a smaller scale. */
const scaled = (
  work: string,
  unit: string,
  atMost: number,
  [large, small]: [Contender, Contender],
  smaller: string,
): Comparison => ({
  work,
  unit,
  rounds: 0,
  contenders: Object.fromEntries(
    allDrivers.flatMap((driver) => [
      [driver, large(driver)],
      [`${driver}, ${smaller}`, small(driver)],
    ]),
  ),
  ratios: allDrivers.map((of) => ({ of, to: `${of}, ${smaller}`, atMost })),
})

const idle =
  (figure: string, screen = "off"): Contender =>
  (driver) =>
    figureOf(figure, "idle", driver, screen)

const fairness =
  (figure: string): Contender =>
  (driver) =>
    figureOf(figure, "fairness", driver, logFile(50, "coloured"))

const shapes: ReadonlyArray<[name: string, bytes: number, script: string]> = [
  ["200 MB of short lines", 200e6, `yes ${"y".repeat(79)} | head -c $0`],
  ["200 MB in one line", 200e6, "head -c $0 /dev/zero | tr '\\0' y"],
  ["10 MB, a byte at a time", 10e6, "yes | dd bs=1 count=$0 status=none"],
]

const tenfold = shapes.flatMap(([name, bytes, script]) => {
  const sizes = (figure: string) =>
    [bytes, bytes / 10].map(
      (size): Contender =>
        (driver) =>
          figureOf(figure, "flood", driver, "screen", "sh", "-c", script, String(size)),
    ) as [Contender, Contender]
  return [
    scaled(`${name}: time`, "ms", 11, sizes("time"), "a tenth"),
    scaled(`${name}: peak memory`, "MB", 1.25, sizes("peak"), "a tenth"),
    scaled(`${name}: heap in use`, "MB", 1.25, sizes("heap"), "a tenth"),
  ]
})

export const comparisons: ReadonlyArray<Comparison> = [
  bounded("Memory for each of 1,000 idle sessions, raw", "KB", idle("memory"), { atMost: 100 }),
  bounded("The same, with a live 120×40 screen", "KB", idle("memory", "live"), { atMost: 250 }),
  bounded("The host's wake-ups meanwhile", "a second", idle("wakeUps", "live"), { atMost: 5 }),
  scaled("A read among 1,000 sessions", "µs", 1.25, [idle("readOf1000"), idle("readOf10")], "among 10"),
  ...tenfold,
  scaled(
    "A last page of 50 MB of history",
    "ms",
    1.25,
    [fairness("lastPages"), fairness("firstPages")],
    "a first page",
  ),
  bounded("The event loop's longest wait in a flood, a search or a stalled write", "ms", fairness("longest"), {
    atMost: 50,
  }),
  bounded(
    "The same in 90 spawns, waits or kills at once, or 50 coloured floods",
    "ms",
    (driver) => figureOf("longest", "crowd", driver, logFile(50, "coloured")),
    { atMost: 50 },
  ),
]
