import { type Capabilities, type DriverError, Durability, Machine, PtyDriver } from "@ptyard/core"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import { asDriverError, asSpawnFailure, driverError, driverName, notDurable } from "../protocol/failures.js"
import { HostName, validate } from "../protocol/messages.js"
import { type Overrides, withDefaults } from "../settings.js"
import { findDefaultSocket, socketPath } from "../socketPath.js"
import { openControl, remoteMachine } from "./Control.js"
import { remoteDurability } from "./durability.js"
import { Heartbeats } from "./Heartbeats.js"
import type { Route } from "./Link.js"
import { remoteProcess, startOf } from "./remoteProcess.js"
import { commandTimeouts, defaultTimeouts, type SupervisorTimeouts } from "./timeouts.js"
import { commandEndpoint, type Endpoint, socketEndpoint } from "./transports.js"

/** Where the daemon is, and how to use it. With neither `socket` nor `command`, this user's default socket. */
export interface SupervisorDriverOptions {
  /** The daemon's Unix socket. */
  readonly socket?: string | undefined
  /**
   * A program and its arguments, whose stdin and stdout lead to a daemon, such as
   * `["ssh", "HOST", "ptyard", "supervisor", "--stdio"]`. It is run once for each terminal, and once more.
   */
  readonly command?: ReadonlyArray<string> | undefined
  /** Makes sessions outlive this host. The next host with this name gets them back. 1–80 of `A-Za-z0-9._:-`. */
  readonly durable?: string | undefined
  readonly timeouts?: Overrides<SupervisorTimeouts> | undefined
}

const endpointOf = ({ socket, command }: SupervisorDriverOptions): Effect.Effect<Endpoint, DriverError> =>
  Effect.gen(function* () {
    if (command === undefined) return socketEndpoint(yield* socketPath(socket ?? findDefaultSocket()))
    const [program, ...args] = command
    if (socket !== undefined)
      return yield* driverError("Failed", "Give the supervisor's socket or a command, not both.")
    if (!program) return yield* driverError("Failed", "The command that reaches the supervisor is empty.")
    return commandEndpoint(program, args)
  })

const routeOf = (options: SupervisorDriverOptions): Effect.Effect<Route, DriverError> =>
  Effect.gen(function* () {
    const endpoint = yield* endpointOf(options)
    const defaults = endpoint.remote ? commandTimeouts : defaultTimeouts
    const timeouts = yield* withDefaults("timeouts", defaults, options.timeouts)
    return { endpoint, timeouts, heartbeats: new Heartbeats(timeouts.silenceMs, !endpoint.remote) }
  })

const services = (options: SupervisorDriverOptions) =>
  Effect.gen(function* () {
    const { durable } = options
    if (durable !== undefined) yield* Either.mapLeft(validate("durable name", HostName, durable), asDriverError)
    const route = yield* routeOf(options)
    const control = yield* openControl(route)
    const context = Context.make(PtyDriver, {
      name: driverName,
      capabilities: control.hello.capabilities,
      spawn: (spec, onOutput) =>
        remoteProcess(route, { onOutput, onGap: () => {} }, spec.graceMs, (terminal) =>
          terminal.start(startOf(spec)),
        ).pipe(Effect.mapError(asSpawnFailure)),
    }).pipe(Context.add(Machine, remoteMachine(control)))
    if (durable === undefined) return context
    if (!control.hello.durable) return yield* notDurable
    return Context.add(context, Durability, remoteDurability(route, control, durable))
  })

/** Connects to the daemon, and fails if none answers. With a `durable` name, it also provides `Durability`. */
function layer(
  options: SupervisorDriverOptions & { readonly durable: string },
): Layer.Layer<PtyDriver | Machine | Durability, DriverError>
function layer(options?: SupervisorDriverOptions): Layer.Layer<PtyDriver | Machine, DriverError>
function layer(options: SupervisorDriverOptions = {}): Layer.Layer<PtyDriver | Machine, DriverError> {
  return Layer.scopedContext(services(options))
}

const capabilities: Capabilities = {
  resize: true,
  pause: true,
  signal: true,
  exactSignals: true,
  inspect: true,
  environment: true,
  reach: true,
}

/** Runs programs in a daemon, `ptyard supervisor`, on this machine or another. */
export const SupervisorDriver = {
  layer,
  /** The most that it offers. A connected driver has the capabilities of its daemon's own driver. */
  capabilities,
  /** Succeeds if a daemon answers, and starts nothing. The error says what to do. */
  probe: (options: SupervisorDriverOptions = {}): Effect.Effect<void, DriverError> =>
    Effect.asVoid(Effect.scoped(services(options))),
}
