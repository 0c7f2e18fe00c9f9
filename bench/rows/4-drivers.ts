import type { Comparison } from "../Comparison.js"
import { inWorker, localDrivers, runtimeOf } from "../contenders.js"

/** Each driver, alone and under a session, beside its backend used directly. Only the driver has a target. */
const besideBare = (work: string, unit: string, job: "echo" | "spawn", atMost: number, onBun = atMost): Comparison => ({
  work,
  unit,
  rounds: 3,
  contenders: Object.fromEntries(
    localDrivers.flatMap((driver) => [
      [`bare ${driver}`, () => inWorker("bareBackend", [driver, job], runtimeOf(driver))],
      [`${driver} driver`, () => inWorker("driver", [driver, job, "driver"], runtimeOf(driver))],
      [`${driver} session`, () => inWorker("driver", [driver, job, "session"], runtimeOf(driver))],
    ]),
  ),
  ratios: localDrivers.flatMap((driver) => [
    { of: `${driver} driver`, to: `bare ${driver}`, atMost: driver === "bun" ? onBun : atMost },
    { of: `${driver} session`, to: `bare ${driver}` },
  ]),
})

export const comparisons: ReadonlyArray<Comparison> = [
  besideBare("One byte there and back, p50", "µs", "echo", 1.5),
  besideBare("Spawn `true`, until exit", "ms", "spawn", 2, 2.4),
]
