import { describeConformance } from "@ptyard/testing/vitest"
import { describeLaunching } from "../../posix/test/launching.js"
import { BunDriver } from "../src/index.js"

describeConformance("bun", BunDriver.layer)
describeLaunching(BunDriver)
