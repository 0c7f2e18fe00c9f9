import { constants } from "node:os"
import { type ExitStatus, killedBy, type Signal, signalNumbers } from "@ptyard/core"

/** The status of death by this system's signal `number`. macOS numbers some signals differently from Linux. */
export const killedByLocal = (number: number): ExitStatus => {
  const signal = (Object.keys(signalNumbers) as Array<Signal>).find((name) => constants.signals[name] === number)
  return signal === undefined ? killedBy(number) : { exitCode: null, signal }
}
