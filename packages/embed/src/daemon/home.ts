import { chmodSync, lstatSync, mkdirSync, readdirSync, type Stats, statSync } from "node:fs"
import { join, resolve } from "node:path"
import { DaemonError } from "./DaemonError.js"

/** The daemon's private directory, and what it keeps there. */
export interface Home {
  readonly directory: string
  readonly socket: string
  /** The socket is one of Windows's named pipes, which any user could have made. */
  readonly isPipe: boolean
  readonly log: string
  /** The user chose the directory. The default one is temporary, and may be cleaned away at any time. */
  readonly isNamed: boolean
}

/** The size of `sun_path` on macOS, less the NUL. A longer path is cut short without a word. */
const maxSocketBytes = 103

const isWindows = process.platform === "win32"

/** No variable but our own has a say on Unix: agent hosts, cron and ssh each drop or change some. */
const defaultDirectory = (): string =>
  isWindows ? join(process.env.LOCALAPPDATA ?? "", "ptyard", "daemon") : `/tmp/ptyard-${process.geteuid?.()}`

const refuse = (directory: string, fault: string): DaemonError =>
  new DaemonError("unusable", `The daemon's directory ${directory} ${fault}. Set PTYARD_HOME to one of your own.`)

/** Whoever can put a socket there is sent all that the user types. */
const checkPrivate = (directory: string, stats: Stats | undefined): void => {
  if (stats === undefined) return
  if (!stats.isDirectory()) throw refuse(directory, "is not a directory")
  if (isWindows) return
  if (stats.uid !== process.geteuid?.()) throw refuse(directory, `belongs to another user (uid ${stats.uid})`)
  if (stats.mode & 0o022 && readdirSync(directory).length > 0) throw refuse(directory, "can be written by other users")
}

const attempt = (directory: string, action: () => void): void => {
  try {
    action()
  } catch (error) {
    if (error instanceof DaemonError) throw error
    throw refuse(directory, `cannot be used (${(error as NodeJS.ErrnoException).code})`)
  }
}

/** Anyone may have put a symlink at the default place. One that the user named is the user's business. */
const inspect = (directory: string): Stats | undefined =>
  (directory === defaultDirectory() ? lstatSync : statSync)(directory, { throwIfNoEntry: false })

/** Where this user's daemon is, or would be. Throws if that place cannot be trusted. */
export const findHome = (given: string | undefined = process.env.PTYARD_HOME): Home => {
  const directory = resolve(given || defaultDirectory())
  const socket = isWindows ? `\\\\.\\pipe\\ptyard-${encodeURIComponent(directory)}` : join(directory, "daemon.sock")
  if (!isWindows && Buffer.byteLength(socket) > maxSocketBytes)
    throw refuse(directory, `is too long for a socket, whose path has at most ${maxSocketBytes} bytes`)
  attempt(directory, () => checkPrivate(directory, inspect(directory)))
  return {
    directory,
    socket,
    isPipe: isWindows,
    log: join(directory, "daemon.log"),
    isNamed: directory !== defaultDirectory(),
  }
}

/** Makes the directory if need be. An empty one is closed to others; one with the user's own files keeps its mode. */
export const makeHome = ({ directory }: Home): void =>
  attempt(directory, () => {
    mkdirSync(directory, { recursive: true, mode: 0o700 })
    checkPrivate(directory, inspect(directory))
    if (readdirSync(directory).length === 0) chmodSync(directory, 0o700)
  })
