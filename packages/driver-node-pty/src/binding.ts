// node-pty's JavaScript loses the end of the output, retries writes on a closed descriptor, and adds to the
// environment. Its native half does none of that, so the driver calls that alone. It is not a public interface:
// the version is pinned, and all that is assumed of it is in this file.
import { accessSync, chmodSync, constants } from "node:fs"
import { createRequire } from "node:module"
import { dirname, join } from "node:path"
import { type Size, shellQuote } from "@ptyard/core"
import { type Launch, messageOf, type Pixels } from "@ptyard/posix"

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
  resize(fd: number, size: Size, pixels?: Pixels): void
}

const sameUser = -1

/** `fork` gives no errno. These calls fail only for want of descriptors, terminals, processes or memory. */
const shortage = /^(forkpty|posix_openpt|open slave pty)|^posix_spawn failed: (Resource|Too many|Cannot allocate)/

const fileOf = (native: Native): string =>
  Object.values(createRequire(process.execPath).cache).find((module) => module?.exports === native)?.filename ?? "."

const hasMusl = (): boolean => {
  const { report } = process
  if (process.platform !== "linux") return false
  // Otherwise the report looks up the name of every peer of the host's sockets.
  const before = Reflect.get(report, "excludeNetwork")
  Reflect.set(report, "excludeNetwork", true)
  const { header } = report.getReport() as { header: { glibcVersionRuntime?: string } }
  Reflect.set(report, "excludeNetwork", before ?? false)
  return header.glibcVersionRuntime === undefined
}

/** This node-pty loads, but cannot be used. The message has the remedy. */
export class UnfitBinding extends Error {}

/** On macOS, a helper beside the native module starts each program. Package managers may drop its execute bit. */
const spawnHelper = (native: Native): string => {
  const helper = join(dirname(fileOf(native)), "spawn-helper").replace(/\.asar(?=\/)/, ".asar.unpacked")
  try {
    accessSync(helper, constants.X_OK)
  } catch {
    try {
      chmodSync(helper, 0o755)
    } catch (cause) {
      throw new Error(`node-pty's helper is not executable. Run: chmod +x ${shellQuote(helper)}`, { cause })
    }
  }
  return helper
}

/** Throws if this is not the node-pty that the driver was written for. */
export const bindingOf = (nodePty: object): Binding => {
  const native = (nodePty as { native?: Native }).native
  if (typeof native?.fork !== "function" || typeof native.resize !== "function")
    throw new Error("this version's native interface is not the expected one")
  // Built for glibc, it loads under musl all the same, and then crashes the host at the first spawn.
  if (fileOf(native).includes("/prebuilds/") && hasMusl())
    throw new UnfitBinding(
      "node-pty's prebuilt binary needs glibc, and this system has musl. Build it here with " +
        "`apk add g++ make python3 linux-headers && npm_config_build_from_source=true npm rebuild node-pty`.",
    )
  return {
    fork: ({ command, args, env, cwd, size, user }, onExit) => {
      const { uid = sameUser, gid = sameUser } = user ?? {}
      const pairs = Object.entries(env).map(([name, value]) => `${name}=${value}`)
      const helper = process.platform === "darwin" ? spawnHelper(native) : ""
      try {
        return native.fork(command, args, pairs, cwd, size.cols, size.rows, uid, gid, true, helper, onExit)
      } catch (error) {
        if (shortage.test(messageOf(error))) Object.assign(error as Error, { code: "EAGAIN" })
        throw error
      }
    },
    resize: (fd, { cols, rows }, pixels) => native.resize(fd, cols, rows, pixels?.width ?? 0, pixels?.height ?? 0),
  }
}
