import { describeConformance } from "@ptyard/testing/vitest"
import { describeLaunching } from "../../posix/test/launching.js"
import { ScriptDriver } from "../src/index.js"

describeConformance("script", ScriptDriver.layer)
describeLaunching(ScriptDriver)
