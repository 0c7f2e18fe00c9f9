import { describeConformance } from "@ptyard/testing/vitest"
import { NodePtyDriver } from "../src/index.js"

describeConformance("node-pty", NodePtyDriver.layer)
