import { existsSync } from "node:fs"
import { homedir } from "node:os"
import { isAbsolute, join, resolve } from "node:path"
import { type DriverError, shellQuote } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { driverError } from "./protocol/failures.js"

/** The room in `sockaddr_un`. Node cuts a longer path short without a word, and so reaches another socket. */
const maxPathBytes = process.platform === "linux" ? 107 : 103

const folderIn = (variable: string): string | undefined => {
  const folder = process.env[variable]
  return folder !== undefined && isAbsolute(folder) ? folder : undefined
}

const socketIn = (folder: string): string => join(folder, "ptyard", "supervisor.sock")

const defaultSocket = (): string =>
  socketIn(folderIn("XDG_RUNTIME_DIR") ?? folderIn("XDG_STATE_HOME") ?? join(homedir(), ".local", "state"))

/**
 * Where a client finds this user's daemon. A host such as Codex starts its servers without `XDG_RUNTIME_DIR`, so then
 * the folder that a login gives that variable is tried too.
 */
export const findDefaultSocket = (loginFolder = `/run/user/${process.getuid?.()}`): string => {
  const places = [defaultSocket(), ...(folderIn("XDG_RUNTIME_DIR") === undefined ? [socketIn(loginFolder)] : [])]
  return places.find(existsSync) ?? defaultSocket()
}

/** The absolute path of the given socket, or of this user's default one. */
export const socketPath = (given: string | undefined): Effect.Effect<string, DriverError> =>
  Effect.suspend(() => {
    const path = resolve(given ?? defaultSocket())
    return Buffer.byteLength(path) <= maxPathBytes
      ? Effect.succeed(path)
      : driverError("Unavailable", `The socket path ${path} is over ${maxPathBytes} bytes. Choose a shorter one.`)
  })

/** Why a connection to the socket failed, and the way out. */
export const noDaemonAt = (path: string, { code, message }: NodeJS.ErrnoException): string =>
  code === "EACCES"
    ? `This user may not open the supervisor's socket at ${path}. Connect as the user that runs the daemon.`
    : `No supervisor answers at ${path} (${code ?? message}). Start one with: ptyard supervisor --socket ${shellQuote(path)}`
