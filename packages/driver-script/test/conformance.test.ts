import { describeConformance } from "@ptyard/testing/vitest"
import { ScriptDriver } from "../src/index.js"

describeConformance("script", ScriptDriver.layer)
