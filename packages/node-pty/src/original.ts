import { createRequire } from "node:module"
import { originalIn } from "@ptyard/driver-node-pty"

/** The separate package's bundle sets this. It installs node-pty under another name, which an override leaves alone. */
declare const NODE_PTY_NAME: string | undefined

// A bundle in CommonJS has no `import.meta`.
export const load = (name: string) => createRequire(import.meta.url ?? __filename)(name)

/** @internal The real node-pty. ptyard's own driver asks for it, where an override has put this module in its place. */
export const loadOriginal = (): ReturnType<typeof originalIn> =>
  originalIn(load(typeof NODE_PTY_NAME === "string" ? NODE_PTY_NAME : "node-pty"))
