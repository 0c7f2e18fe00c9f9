import { expect, it } from "vitest"
import { allDrivers, inWorker, runtimeOf } from "../bench/contenders.js"

it.each(allDrivers)("loses no byte, and leaves no process, descriptor, file or slot, in 100 sessions on %s", (driver) =>
  expect(inWorker("soak", [driver, "100"], runtimeOf(driver))).resolves.toHaveProperty("value"),
)
