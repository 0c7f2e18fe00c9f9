import { connect } from "node:net"
import type { DriverError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type { Streams } from "../protocol/FrameChannel.js"
import { driverError } from "../protocol/failures.js"
import { encode } from "../protocol/frames.js"
import { encodeError } from "../protocol/payloads.js"
import { noDaemonAt } from "../socketPath.js"

/** Copies bytes both ways between the streams and a daemon, until the daemon hangs up. */
export const relay = (path: string, { input, output }: Streams): Effect.Effect<void, DriverError> =>
  Effect.async((resume) => {
    const socket = connect({ path, allowHalfOpen: true })
    let refusal: string | undefined
    socket.on("error", (error: NodeJS.ErrnoException) => {
      if (error.syscall === "connect") refusal = noDaemonAt(path, error)
    })
    socket.on("end", () => socket.destroy())
    socket.on("close", () => {
      if (refusal === undefined) return resume(Effect.void)
      // ERROR tells a durable client that the link is sound and the daemon gone, so it stops trying.
      output.write(encode("ERROR", encodeError(refusal)))
      resume(driverError("Unavailable", refusal))
    })
    for (const stream of [input, output]) stream.on("error", () => socket.destroy())
    input.pipe(socket).pipe(output, { end: false })
    return Effect.sync(() => socket.destroy())
  })
