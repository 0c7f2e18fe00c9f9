import { limits, type Size } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { behaviour, claim, given } from "../Case.js"
import { insist, quote, same } from "../expectations.js"
import type { Subject } from "../Subject.js"
import * as step from "../steps/index.js"
import type { Trial } from "../Trial.js"

const shown = ({ rows, cols }: Size): string => `${rows} ${cols}`

/** A program that reports its size at each Enter. */
const startGauge = (trial: Trial, size: Size = { cols: 80, rows: 24 }) =>
  trial.prepare([], Array.from({ length: 4 }, () => [step.awaitEnter, step.showSize]).flat(), { size })

const measure = (gauge: Subject) => Effect.zipRight(gauge.type("\r"), gauge.fact("size"))

const keepsItsSize = (trial: Trial, sizes: ReadonlyArray<Size>) =>
  Effect.gen(function* () {
    const gauge = yield* startGauge(trial)
    const before = yield* measure(gauge)
    yield* Effect.forEach(sizes, (size) => gauge.process.resize(size))
    same("The rows and columns", yield* measure(gauge), before)
  })

const firstSizes = [
  { cols: 133, rows: 47 },
  { cols: 1, rows: 1 },
  { cols: limits.size, rows: limits.size },
]

const burst = Array.from({ length: 20 }, (_, index) => ({ cols: 100 + index, rows: 30 + index }))

const firstSize = (trial: Trial, size: Size) => trial.ask("size", [step.showSize], { size })

const windowWatcher = [step.trap("SIGWINCH", [step.showSize])]

export const size = behaviour("size", [
  given(
    "resize",
    claim("has its size from the program's first instruction", function* (trial) {
      for (const size of firstSizes) same("The rows and columns", yield* firstSize(trial, size), shown(size))
    }),
    claim("gives every terminal the same size", function* (trial) {
      const seen = yield* Effect.forEach(firstSizes, (size) => firstSize(trial, size))
      insist(new Set(seen).size === 1, `The sizes differ: ${quote(seen)}.`)
    }),
  ),

  given(
    "resize",
    claim("has the new size once a resize returns, and no other terminal does", function* (trial) {
      const [gauge, other] = yield* Effect.all([startGauge(trial), startGauge(trial)])
      for (const size of firstSizes) {
        yield* gauge.process.resize(size)
        same("The rows and columns", yield* measure(gauge), shown(size))
      }
      same("The other terminal's rows and columns", yield* measure(other), "24 80")
    }),
    claim("ignores a resize", function* (trial) {
      yield* keepsItsSize(trial, firstSizes)
    }),
  ),

  given(
    "resize",
    claim("ends at the last of a burst of resizes", function* (trial) {
      const gauge = yield* startGauge(trial)
      yield* Fiber.joinAll(yield* Effect.forEach(burst, (size) => Effect.fork(gauge.process.resize(size))))
      same("The rows and columns", yield* measure(gauge), "49 119")
    }),
    claim("ignores a burst of resizes", function* (trial) {
      yield* keepsItsSize(trial, burst)
    }),
  ),

  given(
    "resize",
    claim("tells the program of a resize with SIGWINCH", function* (trial) {
      const program = yield* trial.prepare(windowWatcher, [step.listen])
      yield* program.process.resize({ cols: 101, rows: 31 })
      yield* program.see("a SIGWINCH at 101 by 31", () => program.output.facts("size").includes("31 101"))
    }),
    claim("sends no SIGWINCH", function* (trial) {
      const program = yield* trial.prepare([...windowWatcher, step.trap("SIGINT", [step.exit(0)])], [step.listen])
      yield* program.process.resize({ cols: 101, rows: 31 })
      yield* trial.run([step.sleep(100)])
      yield* program.type("\x03")
      yield* program.exitsWith(0)
      same("The sizes reported on SIGWINCH", program.output.facts("size"), [])
    }),
  ),
])
