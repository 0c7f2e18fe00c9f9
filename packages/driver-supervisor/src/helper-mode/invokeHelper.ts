import { spawn } from "node:child_process"
import { closeSync, constants, lstatSync, openSync } from "node:fs"
import type { Socket } from "node:net"
import { type DriverError, SpawnError } from "@ptyard/core"
import { errnoOf, messageOf } from "@ptyard/posix"
import * as Effect from "effect/Effect"
import { complaintBytes, encodeArguments, type HelperCall } from "../helper/arguments.js"
import { driverError } from "../protocol/failures.js"

const flawOf = (path: string, checkOwner: boolean): string | undefined => {
  try {
    const file = lstatSync(path)
    if (!checkOwner) return undefined
    if (!file.isFile()) return "is not a regular file"
    if ((file.mode & 0o111) === 0) return "is not executable"
    if ((file.mode & 0o022) !== 0) return "can be written by its group or by others"
    return file.uid === 0 ? undefined : "is not owned by root"
  } catch (error) {
    return `cannot be found (${errnoOf(error)})`
  }
}

/** Whoever can change the helper chooses what runs, so only root may be able to. */
export const checkHelper = (path: string, checkOwner: boolean): Effect.Effect<void, DriverError> =>
  Effect.suspend(() => {
    const flaw = flawOf(path, checkOwner)
    if (flaw === undefined) return Effect.void
    const remedy = "Install it as a regular file of root's with mode 0755, or set checkHelper to false."
    return driverError("Unavailable", `The supervisor's helper ${path} ${flaw}. ${remedy}`)
  })

const descriptorOf = (socket: Socket): Effect.Effect<number, DriverError> => {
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
