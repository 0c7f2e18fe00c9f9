import { BunDriver } from "@ptyard/driver-bun"
import { NodePtyDriver } from "@ptyard/driver-node-pty"
import { ScriptDriver } from "@ptyard/driver-script"

export const layers = { "node-pty": NodePtyDriver.layer, script: ScriptDriver.layer, bun: BunDriver.layer }
