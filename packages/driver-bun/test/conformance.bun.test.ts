import { describeConformance } from "@ptyard/testing/vitest"
import { BunDriver } from "../src/index.js"

describeConformance("bun", BunDriver.layer)
