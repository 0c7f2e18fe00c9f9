import { messageOf, type OpenTerminal } from "@ptyard/posix"
import { bunRuntime } from "./bun.js"
import { openBunTerminal } from "./bunTerminal.js"
import { loadLibc } from "./libc.js"

/** Bun's terminals. Throws, with the remedy, if there are none here. */
export const bunTerminals = (): OpenTerminal => {
  const bun = bunRuntime()
  if (bun === undefined)
    throw new Error("The bun driver runs only under Bun. Start the host with `bun`, or use the node-pty driver.")
  if (bun.Terminal === undefined) throw new Error("This Bun has no Bun.Terminal. Run `bun upgrade`.")
  if (process.platform === "win32")
    throw new Error("The bun driver needs Linux or macOS. Run under Node, with the node-pty driver.")
  try {
    return openBunTerminal(bun, loadLibc())
  } catch (cause) {
    throw new Error(`bun:ffi could not load the C library (${messageOf(cause)}). Use the script driver.`, { cause })
  }
}
