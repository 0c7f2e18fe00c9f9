import type { IPty, IPtyForkOptions, IWindowsPtyForkOptions } from "./api.js"
import { backend } from "./backend.js"
import { launchOf } from "./launch.js"
import { loadOriginal } from "./original.js"
import { Pty } from "./Pty.js"

export type { IBasePtyForkOptions, IDisposable, IEvent, IPty, IPtyForkOptions, IWindowsPtyForkOptions } from "./api.js"

/** Starts a program in a new terminal, as node-pty's `spawn` does. Only on Windows may `args` be one quoted string. */
export const spawn = (
  file: string,
  args?: Array<string> | string,
  options?: IPtyForkOptions | IWindowsPtyForkOptions,
): IPty => new Pty(backend(), launchOf(file, args ?? [], options ?? {}), options ?? {})

/** @internal Opens a terminal with no program in it. That has nothing to lose or leave behind, so node-pty does it. */
export const open = (options?: object): unknown => {
  if (process.versions.bun !== undefined) throw new Error("open() needs Node. Under Bun, use Bun.Terminal.")
  return Reflect.get(loadOriginal(), "open")(options)
}

/** @internal node-pty's older names for `spawn`, which its types leave out as they do `open`. */
export const [fork, createTerminal] = [spawn, spawn]

/** @internal */
export { loadOriginal } from "./original.js"

const untyped: object = { open, fork, createTerminal }

/** For `import pty from`, which works on node-pty because that is CommonJS. */
export default { ...untyped, spawn }
