import { finished } from "node:stream"
import { Machine, PtyDriver } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import type * as Scope from "effect/Scope"
import type { Streams } from "../protocol/FrameChannel.js"
import { Connection } from "./Connection.js"
import type { Launcher } from "./launch.js"
import { type DaemonLimits, farewellMs } from "./limits.js"
import { makePrograms } from "./Programs.js"
import type { Daemon } from "./requests.js"

/** Sends what is left, and closes the writing side. */
const flush = ({ output }: Streams): Effect.Effect<void> =>
  Effect.async((resume) => {
    finished(output.end(), { readable: false }, () => resume(Effect.void))
  })

/** Gives the client a moment to hang up first: its write to a closed socket would cost it the frames still unread. */
export const hangUp = (streams: Streams): Effect.Effect<void> =>
  Effect.async((resume) => {
    const { input, output } = streams
    const close = (): void => {
      clearTimeout(timer)
      input.destroy()
      output.destroy()
      resume(Effect.void)
    }
    const timer = setTimeout(close, farewellMs)
    finished(output.end(), { readable: false }, () => finished(input.resume(), { writable: false }, close))
  })

const serveConnection = (daemon: Daemon, streams: Streams): Effect.Effect<void> =>
  Effect.gen(function* () {
    yield* Effect.addFinalizer(() => hangUp(streams))
    const fork = yield* FiberSet.makeRuntime()
    const connection = new Connection(daemon, streams, fork)
    yield* connection.over.pipe(
      Effect.onInterrupt(() => Effect.sync(() => connection.dismiss("The supervisor is shutting down."))),
      // The connection closes only after this, which tells a client that waits for it that its program is gone.
      Effect.ensuring(Effect.suspend(() => connection.program?.release(connection) ?? Effect.void)),
    )
    if (connection.completed) yield* flush(streams)
  }).pipe(Effect.scoped, Effect.interruptible)

/** A daemon apart from how clients reach it: give it connections to serve. */
export interface Server {
  /** Serves a connection in the background, and calls `onClosed` after it. */
  accept(streams: Streams, onClosed: () => void): void
}

/** Closing the scope ends every program, tells each client how its program ended, and then hangs up. */
export const makeServer = (
  launch: Launcher,
  limits: DaemonLimits,
  durable: boolean,
): Effect.Effect<Server, never, PtyDriver | Machine | Scope.Scope> =>
  Effect.gen(function* () {
    const programs = yield* makePrograms(launch, limits, durable)
    const { capabilities } = yield* PtyDriver
    const daemon: Daemon = { machine: yield* Machine, capabilities, programs, limits, durable }
    const fork = yield* FiberSet.makeRuntime()
    yield* Effect.addFinalizer(() => programs.terminate)
    return { accept: (streams, onClosed) => fork(serveConnection(daemon, streams)).addObserver(onClosed) }
  })
