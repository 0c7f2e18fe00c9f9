import { conformanceCases, runConformance } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import { afterEach, expect, it } from "vitest"
import { likelyCause } from "../src/conformance/likelyCauses.js"
import { faults } from "./faults/index.js"
import { sweepLitter } from "./faults/planting.js"

afterEach(sweepLitter)

it("knows a likely cause for the failure of every case", () => {
  expect(conformanceCases.filter(({ behaviour, name }) => likelyCause(behaviour, name) === "")).toEqual([])
})

it.each(Object.keys(faults))("catches a driver that %s", async (fault) => {
  const [driver, caseName, complaint] = faults[fault]
  const cases = conformanceCases.filter(({ name }) => name.startsWith(caseName))
  expect(cases).toHaveLength(1)
  // A hang shows only at the time limit, so it gets a short one. Every run must fail; a longer limit is for a
  // machine so busy that the case was cut off before it came to the wait that hangs.
  const limits = complaint.source.startsWith("Gave up") ? [500, 3_000, 20_000] : [60_000]
  let message: string | undefined
  for (const timeoutMs of limits) {
    const [result] = await Effect.runPromise(runConformance(driver(), { cases, timeoutMs }))
    expect(result.passed).toBe(false)
    message = result.message
    if (complaint.test(message)) break
  }
  expect(message).toMatch(complaint)
})
