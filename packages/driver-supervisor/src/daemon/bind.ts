import { once } from "node:events"
import { lstatSync, mkdirSync, rmSync } from "node:fs"
import { connect, createServer, type Server, type Socket } from "node:net"
import { dirname } from "node:path"
import type { DriverError } from "@ptyard/core"
import { messageOf } from "@ptyard/posix"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { driverError } from "../protocol/failures.js"

const isStale = (path: string): Promise<boolean> =>
  new Promise((resolve) => {
    const probe = connect(path, () => {
      probe.destroy()
      resolve(false)
    })
    probe.on("error", ({ code }: NodeJS.ErrnoException) => resolve(code === "ECONNREFUSED" || code === "ENOENT"))
  })

const clearWay = async (path: string): Promise<void> => {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  const existing = lstatSync(path, { throwIfNoEntry: false })
  if (existing === undefined) return
  if (!existing.isSocket()) throw new Error("something that is not a socket is there. Move it, or choose another path")
  if (!(await isStale(path))) throw new Error("another supervisor is listening there. Use it, or choose another path")
  // A daemon that started during the probe has replaced the file with a live one.
  if (lstatSync(path, { throwIfNoEntry: false })?.ctimeMs === existing.ctimeMs) rmSync(path)
}

const listenPrivately = async (server: Server, path: string, backlog: number): Promise<void> => {
  await clearWay(path)
  // A chmod would come too late. The bind inside `listen` is synchronous, so nothing else runs under this mask.
  const mask = process.umask(0o177)
  try {
    server.listen({ path, backlog, exclusive: true })
  } finally {
    process.umask(mask)
  }
  await once(server, "listening")
}

/** Listens on a socket that only this user can open. Closing the scope removes it, and leaves its connections open. */
export const bind = (
  path: string,
  backlog: number,
  onConnection: (socket: Socket) => void,
): Effect.Effect<void, DriverError, Scope.Scope> =>
  Effect.suspend(() => {
    // A failed accept, as when descriptors run out, costs that one connection.
    const server = createServer({ allowHalfOpen: true }, onConnection).on("error", () => {})
    return Effect.acquireRelease(
      Effect.tryPromise({
        try: () => listenPrivately(server, path, backlog),
        catch: (error) => driverError("Unavailable", `Cannot listen on ${path}: ${messageOf(error)}.`),
      }),
      () => Effect.sync(() => server.close()),
    )
  })
