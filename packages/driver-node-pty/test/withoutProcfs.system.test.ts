import { conformanceCases } from "@ptyard/testing"
import { describeConformance } from "@ptyard/testing/vitest"
import { expect, it, vi } from "vitest"
import { NodePtyDriver } from "../src/index.js"

vi.hoisted(() => vi.stubEnv("PTYARD_PROCFS", "0"))

it("has both reaches from ps alone, and no kernel witness", () => {
  expect(NodePtyDriver.capabilities).toMatchObject({ reach: true, inspect: false })
})

// Every spawn runs `ps` several times, so these are only the cases that ask about processes.
// `PTYARD_PROCFS=0 ptyard conformance` runs them all.
const cases = conformanceCases.filter(({ behaviour }) => /signals|foreground|grace|reach|survivors/.test(behaviour))
describeConformance("node-pty, as on macOS", NodePtyDriver.layer, { cases })
