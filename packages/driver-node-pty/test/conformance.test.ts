import { describeConformance } from "@ptyard/testing/vitest"
import { describeLaunching } from "../../posix/test/launching.js"
import { NodePtyDriver } from "../src/index.js"

describeConformance("node-pty", NodePtyDriver.layer)
describeLaunching(NodePtyDriver)
