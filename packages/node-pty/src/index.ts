import type { IPty, IPtyForkOptions, IWindowsPtyForkOptions } from "./api.js"
import { backend } from "./backend.js"
import { launchOf } from "./launch.js"
import { Pty } from "./Pty.js"

export type { IBasePtyForkOptions, IDisposable, IEvent, IPty, IPtyForkOptions, IWindowsPtyForkOptions } from "./api.js"

/** Starts a program in a new terminal, as node-pty's `spawn` does. Only on Windows may `args` be one quoted string. */
export const spawn = (
  file: string,
  args?: Array<string> | string,
  options?: IPtyForkOptions | IWindowsPtyForkOptions,
): IPty => new Pty(backend(), launchOf(file, args ?? [], options ?? {}), options ?? {})

/** For `import pty from`, which works on node-pty because that is CommonJS. */
export default { spawn }
