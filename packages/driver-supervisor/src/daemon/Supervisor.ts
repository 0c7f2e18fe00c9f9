import type { Socket } from "node:net"
import type { DriverError, Machine, PtyDriver } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Streams } from "../protocol/FrameChannel.js"
import { encode } from "../protocol/frames.js"
import { encodeError, tryAgain } from "../protocol/payloads.js"
import { type Overrides, withDefaults } from "../settings.js"
import { socketPath } from "../socketPath.js"
import { bind } from "./bind.js"
import { launchDirectly } from "./launch.js"
import { type DaemonLimits, defaultLimits } from "./limits.js"
import { relay } from "./relay.js"
import { hangUp, makeServer } from "./serve.js"
import { type SystemdOptions, systemdLauncher } from "./systemd.js"

/** How a daemon runs its programs. */
export interface DaemonOptions {
  readonly limits?: Overrides<DaemonLimits> | undefined
  /** Runs each program in a transient systemd unit. */
  readonly systemd?: SystemdOptions | undefined
}

const start = (options: DaemonOptions, durable: boolean) =>
  Effect.gen(function* () {
    const limits = yield* withDefaults("limits", defaultLimits, options.limits)
    const launch = options.systemd === undefined ? launchDirectly : yield* systemdLauncher(options.systemd)
    return { limits, server: yield* makeServer(launch, limits, durable) }
  })

const turnAway = (socket: Socket, limit: number): void => {
  const message = `the supervisor already has ${limit} connections, its limit. Close a session, or raise --max-connections.`
  socket.on("error", () => {}).write(encode("ERROR", encodeError(tryAgain(message))))
  Effect.runFork(hangUp({ input: socket, output: socket }))
}

/** The daemon. It runs programs on the `PtyDriver` and the `Machine` in its context. */
export const Supervisor = {
  /**
   * Serves a Unix socket, by default this user's, and gives its path. Whoever can open it can run programs as this
   * user. Closing the scope ends every program, durable ones included, and tells every client.
   */
  listen: (
    options: DaemonOptions & { readonly socket?: string | undefined } = {},
  ): Effect.Effect<string, DriverError, PtyDriver | Machine | Scope.Scope> =>
    Effect.gen(function* () {
      const path = yield* socketPath(options.socket)
      const { limits, server } = yield* start(options, true)
      let open = 0
      yield* bind(path, limits.connections, (socket) => {
        if (open >= limits.connections) return turnAway(socket, limits.connections)
        open++
        server.accept({ input: socket, output: socket }, () => open--)
      })
      return path
    }),

  /** Serves one connection, such as stdin and stdout, to its end. Its program cannot be durable. */
  serve: (streams: Streams, options: DaemonOptions = {}): Effect.Effect<void, DriverError, PtyDriver | Machine> =>
    start(options, false).pipe(
      Effect.flatMap(({ server }) => Effect.async<void>((resume) => server.accept(streams, () => resume(Effect.void)))),
      Effect.scoped,
    ),

  /** Joins one connection, such as stdin and stdout, to the daemon that listens on `socket`. */
  relay: (streams: Streams, socket: string): Effect.Effect<void, DriverError> =>
    Effect.flatMap(socketPath(socket), (path) => relay(path, streams)),
}
