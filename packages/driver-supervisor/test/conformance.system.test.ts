import { SupervisorDriver } from "@ptyard/driver-supervisor"
import { conformanceCases } from "@ptyard/testing"
import { describeConformance } from "@ptyard/testing/vitest"
import * as Layer from "effect/Layer"
import { helperMode } from "./rig/helperMode.js"
import { binaries, patient, slowStarts } from "./rig/index.js"
import { shortSuite } from "./rig/shortSuite.js"

// The test through sshd covers `--stdio`. With no ssh between, the driver also signals the supervisor itself when it
// gives up on a connection, so those cases run here.
describeConformance(
  "the supervisor over stdio",
  Layer.suspend(() =>
    SupervisorDriver.layer({ command: [process.execPath, binaries.supervisor(), "--stdio"], timeouts: patient }),
  ),
  { ...slowStarts, cases: conformanceCases.filter(({ behaviour }) => behaviour === "interruption") },
)

describeConformance("helper mode", helperMode, { ...slowStarts, cases: shortSuite() })
