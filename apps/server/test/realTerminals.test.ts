import { describe } from "vitest"
import { realTerminalTests } from "./rig/realTerminals.js"
import { served } from "./rig/served.js"
import { slowReaderTests } from "./rig/slowReader.js"

describe("the server on Node", () => {
  realTerminalTests((projects) => served({ projects, pty: true }))
  slowReaderTests()
})
