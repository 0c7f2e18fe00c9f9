import { expect, it } from "vitest"
import { allDrivers, inWorker, runtimeOf } from "../bench/contenders.js"
import { orphansOfKilledHosts } from "../bench/killedHosts.js"

it.each(allDrivers)("loses no byte, and leaves no process, descriptor, file or slot, in 20 sessions on %s", (driver) =>
  expect(inWorker("soak", [driver, "20"], runtimeOf(driver))).resolves.toHaveProperty("value"),
)

it("leaves no orphan of 12 hosts that are killed while they spawn", async () => {
  expect(await orphansOfKilledHosts(12)).toBe(0)
})
