import { SupervisorDriver } from "@ptyard/driver-supervisor"
import { describeConformance } from "@ptyard/testing/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { daemon, patient } from "./rig/index.js"

describeConformance(
  "the supervisor over a socket",
  Layer.unwrapScoped(Effect.map(daemon(), ({ socket }) => SupervisorDriver.layer({ socket, timeouts: patient }))),
)
