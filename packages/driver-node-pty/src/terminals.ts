import { messageOf, type OpenTerminal } from "@ptyard/posix"
import type * as NodePty from "node-pty"
import { bindingOf, supportedVersion, UnfitBinding } from "./binding.js"
import { libcBy } from "./libc.js"
import { openUnixTerminal } from "./unixTerminal.js"
import { jobObjects, type Koffi } from "./windows/jobObjects.js"
import { openWindowsTerminal } from "./windows/windowsTerminal.js"

const losesOutput = (runtime: string, driver: string): string | undefined =>
  runtime.toLowerCase() in process.versions
    ? `node-pty loses output under ${runtime}. Use the ${driver} driver, or run under Node.`
    : undefined

/** Why node-pty must not be used on this runtime, if so. It would load there all the same. */
export const unfitRuntime: string | undefined = losesOutput("Bun", "bun") ?? losesOutput("Deno", "script")

/** The real node-pty, given the module of that name. An override may have put `@ptyard/node-pty` in its place. */
export const originalIn = (loaded: typeof NodePty & { readonly loadOriginal?: () => typeof NodePty }): typeof NodePty =>
  loaded.loadOriginal?.() ?? loaded

/** On macOS, Node passes no descriptor on to a child. */
export const usesKoffi: boolean = process.platform !== "darwin"

/** This system's terminals, from the loaded modules. Throws if node-pty is unfit. */
export const nodePtyTerminals = (nodePty: typeof NodePty, koffi: Koffi | undefined): OpenTerminal =>
  process.platform === "win32"
    ? openWindowsTerminal(nodePty.spawn, koffi && jobObjects(koffi))
    : openUnixTerminal(bindingOf(nodePty), libcBy(koffi))

/** Why node-pty cannot be used, and what to do, given what loading it threw. */
export const loadFailure = (cause: unknown): string =>
  cause instanceof UnfitBinding
    ? cause.message
    : `node-pty could not be loaded (${messageOf(cause).split("\n")[0]}). ` +
      `Install it with \`npm install node-pty@${supportedVersion}\`. ` +
      "If this program is bundled, leave node-pty out of the bundle, as esbuild's `--external:node-pty` does."
