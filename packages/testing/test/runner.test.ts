import { expect, it } from "@effect/vitest"
import { PtyDriver } from "@ptyard/core"
import { conformanceCases, conformanceFake, runCase, runConformance } from "@ptyard/testing"
import * as Effect from "effect/Effect"

const only = (text) => conformanceCases.filter(({ name }) => name.includes(text))

const withSpawn = (spawn) => Effect.updateService(PtyDriver, (driver) => ({ ...driver, spawn }))

it("gives every claim a name of its own", () => {
  const names = conformanceCases.flatMap(({ name, weaker }) => (weaker ? [name, weaker.name] : [name]))
  expect(new Set(names).size).toBe(names.length)
})

it.effect("checks the weaker claim of a driver that lacks a capability, and says so", () =>
  Effect.gen(function* () {
    const results = yield* runConformance(conformanceFake({ resize: false }).layer, { cases: only("has the new size") })
    expect(results).toMatchObject([{ name: "ignores a resize", without: "resize", passed: true }])
  }),
)

it.effect("leaves no process behind, not even those that a case lets escape, whatever the caller's clock", () =>
  Effect.gen(function* () {
    const fake = conformanceFake()
    const cases = conformanceCases.filter(({ behaviour }) => behaviour === "reach" || behaviour === "survivors")
    expect((yield* runConformance(fake.layer, { cases })).filter(({ passed }) => !passed)).toEqual([])
    expect(fake.spawned.length).toBeGreaterThan(cases.length)
    expect(fake.live).toEqual([])
  }),
)

it.effect("gives up on a driver that hangs and cannot be interrupted", () =>
  Effect.gen(function* () {
    const hangs = withSpawn(() => Effect.uninterruptible(Effect.never))
    const result = yield* hangs(runCase(conformanceCases[0], { timeoutMs: 300 }))
    expect(result).toMatchObject({ passed: false, message: "Gave up after 300 ms, waiting for a spawn." })
  }).pipe(Effect.provide(conformanceFake().layer)),
)

it.effect("fails the case of a driver that throws", () =>
  Effect.gen(function* () {
    const throws = withSpawn(() => {
      throw new TypeError("fork is not a function")
    })
    const result = yield* throws(runCase(conformanceCases[0]))
    expect(result).toMatchObject({ passed: false, message: "TypeError: fork is not a function" })
  }).pipe(Effect.provide(conformanceFake().layer)),
)
