import type { Machine, PtyDriver } from "@ptyard/core"
import { checkedLayer } from "@ptyard/core/internal"
import type * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { afterAll, beforeAll, describe, it } from "vitest"
import { conformanceCases } from "../conformance/cases/index.js"
import { type ConformanceOptions, defaultTimeoutMs, runCase } from "../conformance/runner.js"

/**
 * Declares the conformance suite as vitest tests, one for each case. Call it at the top level of a test file. The
 * layer is built once, before the first case, and released after the last.
 */
export const describeConformance = (
  name: string,
  driver: Layer.Layer<PtyDriver | Machine, unknown>,
  { cases = conformanceCases, timeoutMs = defaultTimeoutMs }: Omit<ConformanceOptions, "onResult"> = {},
): void => {
  describe.sequential(`conformance of ${name}`, () => {
    const runtime = ManagedRuntime.make(checkedLayer(driver))
    beforeAll(async () => void (await runtime.runtime()), timeoutMs)
    afterAll(() => runtime.dispose(), timeoutMs)

    for (const one of cases) {
      const alternative = one.weaker ? ` (without ${one.weaker.without}: ${one.weaker.name})` : ""
      // The runner's own limits, on setting up, the case and cleaning up, give a better message than vitest's.
      it(`${one.behaviour}: ${one.name}${alternative}`, { timeout: 4 * timeoutMs }, async () => {
        const { passed, message } = await runtime.runPromise(runCase(one, { timeoutMs }))
        if (!passed) throw new Error(message)
      })
    }
  })
}
