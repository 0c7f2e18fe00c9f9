import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, it } from "vitest"
import { BunDriver } from "../src/index.js"

it("is unavailable under Node, and says how to get it", async () => {
  const error = await Effect.runPromise(Effect.flip(Effect.scoped(Layer.build(BunDriver.layer))))
  expect(error).toMatchObject({ reason: "Unavailable", message: expect.stringContaining("Start the host with `bun`") })
})
