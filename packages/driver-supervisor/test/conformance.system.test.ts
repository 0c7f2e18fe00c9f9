import { SupervisorDriver } from "@ptyard/driver-supervisor"
import { describeConformance } from "@ptyard/testing/vitest"
import * as Layer from "effect/Layer"
import { helperMode } from "./rig/helperMode.js"
import { binaries, patient } from "./rig/index.js"

describeConformance(
  "the supervisor over stdio",
  Layer.suspend(() =>
    SupervisorDriver.layer({ command: [process.execPath, binaries.supervisor(), "--stdio"], timeouts: patient }),
  ),
)

describeConformance("helper mode", helperMode)
