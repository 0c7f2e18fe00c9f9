// The two small jobs that a driver and its bare backend both do, and how they are scored.
import { median } from "../Comparison.js"

/** Says one byte once it is ready, then gives back each that it gets. */
export const echoScript = "stty raw -echo; printf x; exec cat"

export const byte = Uint8Array.of(120)

export const repeats = { echo: 6_000, spawn: 160 } as const

/** Prints the median of the later half, by when the runtime has warmed up. `output` is what came back, in all. */
export const report = (job: keyof typeof repeats, milliseconds: ReadonlyArray<number>, output: number): void => {
  const value = median(milliseconds.slice(milliseconds.length / 2)) * (job === "echo" ? 1_000 : 1)
  console.log(JSON.stringify({ value, output: String(output) }))
}
