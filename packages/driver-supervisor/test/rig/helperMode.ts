import { HelperDriver } from "@ptyard/driver-supervisor"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { binaries, daemon, patient } from "./index.js"

/** The driver's helper mode, on our own helper and a daemon of its own. */
export const helperMode = Layer.unwrapScoped(
  Effect.map(daemon(), ({ socket }) =>
    HelperDriver.layer({
      socket,
      helper: binaries.helper(),
      checkHelper: false,
      timeouts: { ...patient, helperMs: 60_000, writeMs: 60_000 },
    }),
  ),
)
