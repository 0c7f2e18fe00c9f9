import { expect, it } from "vitest"
import { playHistories } from "../bench/shells/histories.js"

it("gives no wrong status, and no line to a wrong reader, in 200 random commands", async () => {
  const { faults, commands, unknown } = await playHistories(200)
  expect(faults).toEqual([])
  expect(unknown).toBeLessThan(commands / 4)
})
