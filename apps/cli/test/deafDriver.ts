// A driver that ignores every resize.
import { PtyDriver } from "@ptyard/core"
import { conformanceFake } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

const deaf = Effect.map(PtyDriver, (driver) => ({
  ...driver,
  spawn: (spec, onOutput) =>
    Effect.map(driver.spawn(spec, onOutput), (process) => ({ ...process, resize: () => Effect.void })),
}))

export default Layer.provideMerge(Layer.effect(PtyDriver, deaf), conformanceFake().layer)
