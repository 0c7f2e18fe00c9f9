// node-pty's JavaScript loses the end of the output, retries writes on a closed descriptor, and adds to the
// environment. Its native half does none of that, so the driver calls that alone. It is not a public interface:
// the version is pinned, and all that is assumed of it is in this file.
import { accessSync, chmodSync, constants } from "node:fs"
import { createRequire } from "node:module"
import { dirname, join } from "node:path"
import { type Size, SpawnError, shellQuote } from "@ptyard/core"
import type { Launch } from "@ptyard/posix"

export const supportedVersion = "1.2.0-beta.19"

interface Forked {
  /** The master, non-blocking. */
  readonly fd: number
  readonly pid: number
  /** The path of the program's side. */
  readonly pty: string
}

/** `signal` is 0 unless the program died by one, and then `code` is 0. */
type OnExit = (code: number, signal: number) => void

interface Native {
  fork(
    ...args: [
      file: string,
      args: ReadonlyArray<string>,
      env: ReadonlyArray<string>,
      cwd: string,
      cols: number,
      rows: number,
      uid: number,
      gid: number,
      utf8: boolean,
      helper: string,
      onExit: OnExit,
    ]
  ): Forked
  resize(fd: number, cols: number, rows: number, pixelWidth: number, pixelHeight: number): void
}

export interface Binding {
  fork(launch: Launch, onExit: OnExit): Forked
  resize(fd: number, size: Size): void
}

const sameUser = -1

/** On macOS, a helper beside the native module starts each program. Package managers may drop its execute bit. */
const spawnHelper = (native: Native): string => {
  const loaded = Object.values(createRequire(process.execPath).cache).find((module) => module?.exports === native)
  const helper = join(dirname(loaded?.filename ?? "."), "spawn-helper").replace(/\.asar(?=\/)/, ".asar.unpacked")
  try {
    accessSync(helper, constants.X_OK)
  } catch {
    try {
      chmodSync(helper, 0o755)
    } catch (cause) {
      const message = `node-pty's helper is not executable. Run: chmod +x ${shellQuote(helper)}`
      throw new SpawnError({ reason: "Failed", message, cause })
    }
  }
  return helper
}

/** Throws if this is not the node-pty that the driver was written for. */
export const bindingOf = (nodePty: object): Binding => {
  const native = (nodePty as { native?: Native }).native
  if (typeof native?.fork !== "function" || typeof native.resize !== "function")
    throw new Error("this version's native interface is not the expected one")
  return {
    fork: ({ command, args, env, cwd, size }, onExit) => {
      const pairs = Object.entries(env).map(([name, value]) => `${name}=${value}`)
      const helper = process.platform === "darwin" ? spawnHelper(native) : ""
      try {
        return native.fork(command, args, pairs, cwd, size.cols, size.rows, sameUser, sameUser, true, helper, onExit)
      } catch (error) {
        // It gives no errno, but `forkpty` only fails for want of descriptors, terminals, processes or memory.
        if (error instanceof Error && error.message.startsWith("forkpty")) Object.assign(error, { code: "EAGAIN" })
        throw error
      }
    },
    resize: (fd, { cols, rows }) => native.resize(fd, cols, rows, 0, 0),
  }
}
