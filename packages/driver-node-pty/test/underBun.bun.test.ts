import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, it } from "vitest"
import { NodePtyDriver } from "../src/index.js"

it("refuses to run under Bun, and names the driver to use", async () => {
  const error = await Effect.runPromise(Effect.flip(Effect.scoped(Layer.build(NodePtyDriver.layer))))
  expect(error).toMatchObject({ reason: "Unavailable", message: expect.stringContaining("Use the bun driver") })
})
