import { HelperDriver, SupervisorDriver } from "@ptyard/driver-supervisor"
import { describeConformance } from "@ptyard/testing/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { binaries, daemon, patient } from "./rig/index.js"

const onDaemon = <A, E>(layer: (socket: string) => Layer.Layer<A, E>) =>
  Layer.unwrapScoped(Effect.map(daemon(), ({ socket }) => layer(socket)))

describeConformance(
  "the supervisor over a socket",
  onDaemon((socket) => SupervisorDriver.layer({ socket, timeouts: patient })),
)

describeConformance(
  "the supervisor over stdio",
  Layer.suspend(() =>
    SupervisorDriver.layer({ command: [process.execPath, binaries.supervisor(), "--stdio"], timeouts: patient }),
  ),
)

describeConformance(
  "helper mode",
  onDaemon((socket) =>
    HelperDriver.layer({
      socket,
      helper: binaries.helper(),
      checkHelper: false,
      timeouts: { ...patient, helperMs: 60_000, writeMs: 60_000 },
    }),
  ),
)
