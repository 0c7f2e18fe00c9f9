import { once } from "node:events"
import { createServer, type Server, type Socket } from "node:net"
import type { DriverError } from "@ptyard/core"
import { messageOf } from "@ptyard/posix"
import { clearSocketPath } from "@ptyard/posix/internal"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { driverError } from "../protocol/failures.js"

const listenPrivately = async (server: Server, path: string, backlog: number): Promise<void> => {
  await clearSocketPath(path, "supervisor")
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
        catch: (error) =>
          driverError("Unavailable", `Cannot listen on ${path}: ${messageOf(error).replace(/\.?$/, ".")}`),
      }),
      () => Effect.sync(() => server.close()),
    )
  })
