import { DriverError, type Session, SessionNotFoundError } from "@ptyard/core"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Runtime from "effect/Runtime"
import type * as Scope from "effect/Scope"
import { serverLimits } from "../limits.js"
import { exitCodeOf } from "../terminals/info.js"
import { type Accept, type Closing, type Connection, closings } from "./Connection.js"
import { writerFrame } from "./frames.js"
import type { Writer } from "./Writers.js"

/** A session in another process can go from under any call, when it is removed or that process dies. */
const isGone = (error: unknown): boolean => error instanceof DriverError || error instanceof SessionNotFoundError

/** Closing the scope is how a stopping server reaches its sockets. */
const hangUp = (connection: Connection): Effect.Effect<void> =>
  Effect.gen(function* () {
    connection.close(closings.shutdown)
    yield* connection.closed.pipe(Effect.interruptible, Effect.timeoutOption(serverLimits.farewellMs))
    connection.destroy()
  })

/**
 * Accepts a socket and joins it to a session, until one of them ends or `closing` says why to stop. It gives an
 * effect that waits for the client to take what is on its way and answer the close frame.
 */
export const relay = (
  accept: Accept,
  session: Session,
  send: (connection: Connection) => Effect.Effect<void, Closing>,
  closing: Deferred.Deferred<Closing>,
  writer: Writer | undefined,
): Effect.Effect<Effect.Effect<void>, never, Scope.Scope> =>
  Effect.gen(function* () {
    const runFork = Runtime.runFork(yield* Effect.runtime<never>())
    let takingInput = true

    // Writes keep their order, and the session bounds how many wait. They outlive the socket: what was typed arrives.
    const onInput = (bytes: Uint8Array): void => {
      if (!takingInput || bytes.length === 0 || writer?.take() === false) return
      const write = Effect.catchAll(session.write(bytes), (error) => {
        const why = error._tag === "WriteError" ? error.reason : "Invalid"
        if (why === "Exited") return Effect.void
        // Or later input would reach the program with a hole before it.
        takingInput = false
        writer?.forget()
        return Deferred.succeed(closing, closings.inputRefused(why))
      })
      runFork(write)
    }

    const connection = yield* Effect.acquireRelease(accept(onInput), (accepted) =>
      accepted === undefined ? Effect.void : hangUp(accepted),
    )
    if (connection === undefined) return Effect.void

    const exited = Effect.match(session.info, {
      onSuccess: (info) => closings.exited(exitCodeOf(info)),
      onFailure: () => closings.unreachable,
    })
    const output = connection.send(writer === undefined ? [] : [writerFrame(writer)]).pipe(
      Effect.andThen(() => send(connection)),
      Effect.zipRight(exited),
      Effect.merge,
      Effect.catchAllDefect((defect) => (isGone(defect) ? Effect.succeed(closings.unreachable) : Effect.die(defect))),
    )
    // The first reason stands: a revoked token's programs exit too, but that is not why its sockets close.
    yield* Effect.raceAll([Effect.intoDeferred(output, closing), closing, connection.closed])
    takingInput = false
    if (yield* Deferred.isDone(closing)) connection.close(yield* closing)
    return connection.closed
  })
