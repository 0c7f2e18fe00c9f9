import { canInspect, type LocalDriverModule, localDriver } from "@ptyard/posix"
import * as Effect from "effect/Effect"
import { openScriptTerminal } from "./scriptTerminal.js"
import { driverName, findTools } from "./tools.js"

/** Terminals from util-linux's `script`, with no native code. Linux only. Death by signal n reads as code 128 + n. */
export const ScriptDriver: LocalDriverModule = localDriver({
  name: driverName,
  capabilities: {
    resize: true,
    pause: true,
    signal: true,
    exactSignals: false,
    inspect: canInspect,
    environment: true,
    reach: true,
  },
  load: Effect.map(findTools, openScriptTerminal),
})
