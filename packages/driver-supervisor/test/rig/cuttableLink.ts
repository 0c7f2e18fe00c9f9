import { once } from "node:events"
import { connect, createServer, type Socket } from "node:net"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { folder } from "./index.js"

/** A socket that leads to another, over a link that a test can break. */
export const cuttableLink = (target: string) =>
  Effect.gen(function* () {
    const open = new Set<Socket>()
    const stalled = new WeakSet<Socket>()
    const link = {
      socket: join(yield* folder, "link"),
      connections: 0,
      /** While set, new connections are closed at once. */
      down: false,
      /** Gives how much of a chunk gets through. Less than all of it cuts that connection there. */
      meter: (chunk: Buffer, _towards: "daemon" | "client") => chunk.length,
      cut: () => {
        for (const socket of open) socket.destroy()
      },
      /** The open connections swallow everything from now on, their ends included. */
      stall: () => {
        for (const socket of open) stalled.add(socket)
      },
    }
    const forward = (from: Socket, to: Socket, towards: "daemon" | "client") => {
      open.add(from)
      from.on("data", (chunk) => {
        if (stalled.has(from) || to.writableEnded) return
        const allowed = link.meter(chunk, towards)
        to.write(chunk.subarray(0, allowed))
        if (allowed < chunk.length) from.destroy()
      })
      from.on("error", () => {})
      from.on("end", () => stalled.has(from) || to.end())
      from.on("close", () => {
        open.delete(from)
        if (!stalled.has(from)) to.destroySoon()
      })
    }
    const server = createServer({ allowHalfOpen: true }, (client) => {
      link.connections++
      if (link.down) return void client.destroy()
      const daemon = connect({ path: target, allowHalfOpen: true })
      forward(client, daemon, "daemon")
      forward(daemon, client, "client")
    })
    yield* Effect.acquireRelease(
      Effect.promise(() => once(server.listen(link.socket), "listening")),
      () => Effect.sync(() => server.close() && link.cut()),
    )
    return link
  })
