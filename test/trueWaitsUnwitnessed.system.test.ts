// The path that macOS takes: processes from `ps`, and no kernel witness.
import { vi } from "vitest"
import { trueWaits } from "./trueWaits.js"

vi.hoisted(() => {
  process.env.PTYARD_PROCFS = "0"
})

// A program that has printed nothing in half a second may be starting, or reading.
trueWaits(/^bc|"start"$|"grail/)
