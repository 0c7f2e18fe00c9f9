import { spawn } from "node:child_process"
import { accessSync, closeSync, constants, lstatSync, openSync, statSync } from "node:fs"
import type { Socket } from "node:net"
import { type DriverError, SpawnError } from "@ptyard/core"
import { errnoOf, messageOf } from "@ptyard/posix"
import * as Effect from "effect/Effect"
import { complaintBytes, encodeArguments, type HelperCall } from "../helper/arguments.js"
import { driverError } from "../protocol/failures.js"

/** Why the helper cannot be run at all. */
const defectOf = (path: string): string | undefined => {
  try {
    if (!statSync(path).isFile()) return "is not a regular file"
  } catch (error) {
    return `cannot be found (${errnoOf(error)})`
  }
  try {
    accessSync(path, constants.X_OK)
    return undefined
  } catch {
    return "is not executable"
  }
}

/** Whoever can change the helper chooses what runs, so only root may be able to. */
const riskOf = (path: string): string | undefined => {
  const file = lstatSync(path, { throwIfNoEntry: false })
  if (!file?.isFile()) return "is not a regular file"
  if ((file.mode & 0o022) !== 0) return "can be written by its group or by others"
  return file.uid === 0 ? undefined : "is not owned by root"
}

export const checkHelper = (path: string, checkOwner: boolean): Effect.Effect<void, DriverError> =>
  Effect.suspend(() => {
    const unfit = (flaw: string, otherwise: string) =>
      driverError(
        "Unavailable",
        `The supervisor's helper ${path} ${flaw}. Install it as a regular file of root's with mode 0755, or ${otherwise}.`,
      )
    const defect = defectOf(path)
    if (defect !== undefined) return unfit(defect, "set helper to its path")
    const risk = checkOwner ? riskOf(path) : undefined
    return risk === undefined ? Effect.void : unfit(risk, "set checkHelper to false")
  })

/** Good only until the next event, as the socket may close and another take its number. */
export const descriptorOf = (socket: Socket): Effect.Effect<number, DriverError> => {
  if (socket.destroyed) return driverError("Disconnected", "The supervisor hung up before the helper could run.")
  const descriptor = (socket as { _handle?: { fd?: unknown } })._handle?.fd
  return typeof descriptor === "number" && descriptor >= 0
    ? Effect.succeed(descriptor)
    : driverError("Unavailable", "This runtime hides a socket's descriptor, which the helper needs. Run under Node.")
}

const openDirectory = (path: string): Effect.Effect<number, SpawnError> =>
  Effect.try({
    try: () => openSync(path, constants.O_RDONLY | constants.O_DIRECTORY),
    catch: (cause) =>
      new SpawnError({ reason: "DirectoryNotUsable", message: `Cannot open ${path}: ${messageOf(cause)}`, cause }),
  })

const run = (helper: string, call: HelperCall, descriptors: ReadonlyArray<number>, limitMs: number) =>
  Effect.async<void, SpawnError>((resume) => {
    const fail = (why: string) =>
      resume(new SpawnError({ reason: "Failed", message: `The supervisor's helper failed: ${why}` }))
    try {
      const child = spawn(helper, encodeArguments(call), { stdio: ["ignore", "ignore", "pipe", ...descriptors] })
      const stop = (): void => {
        clearTimeout(timer)
        child.kill("SIGKILL")
        child.stderr?.destroy()
      }
      const timer = setTimeout(() => {
        stop()
        fail(`it did not finish within ${limitMs} ms.`)
      }, limitMs)
      let complaint = Buffer.alloc(0)
      child.on("error", ({ message }) => fail(message))
      child.stderr?.on("data", (chunk: Buffer) => {
        complaint = Buffer.concat([complaint, chunk]).subarray(0, complaintBytes)
      })
      child.on("close", (code, signal) => {
        clearTimeout(timer)
        if (code === 0) resume(Effect.void)
        else fail(complaint.toString().trim() || `it ended with ${signal ?? `code ${code}`}.`)
      })
      return Effect.sync(stop)
    } catch (error) {
      return fail(messageOf(error))
    }
  })

/** Has the helper write START on the connected socket. */
export const invokeHelper = (
  helper: string,
  call: HelperCall,
  { socket, cwd, limitMs }: { readonly socket: Socket; readonly cwd: string; readonly limitMs: number },
): Effect.Effect<void, SpawnError | DriverError> =>
  Effect.acquireUseRelease(
    openDirectory(cwd),
    (directory) =>
      Effect.flatMap(descriptorOf(socket), (connection) => run(helper, call, [connection, directory], limitMs)),
    (directory) => Effect.sync(() => closeSync(directory)),
  )
