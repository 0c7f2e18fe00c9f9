import { setImmediate } from "node:timers/promises"
import { afterEach } from "vitest"

// A worker reports to vitest only when its event loop turns, and a long run of synchronous tests would time that out.
afterEach(() => setImmediate())
