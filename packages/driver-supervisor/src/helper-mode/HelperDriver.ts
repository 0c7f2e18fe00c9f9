import { connect, type Socket } from "node:net"
import { resolve } from "node:path"
import { type Capabilities, type DriverError, Machine, PtyDriver, type SpawnSpec } from "@ptyard/core"
import { LocalMachine } from "@ptyard/posix"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { deadline, defaultTimeouts, type SupervisorTimeouts } from "../driver/timeouts.js"
import { driverError, driverName } from "../protocol/failures.js"
import { type Overrides, withDefaults } from "../settings.js"
import { noDaemonAt, socketPath } from "../socketPath.js"
import { checkHelper, descriptorOf, invokeHelper } from "./invokeHelper.js"
import { PlainTerminal } from "./PlainTerminal.js"

/** Helper mode's time limits, in milliseconds. */
export interface HelperTimeouts extends Pick<SupervisorTimeouts, "connectMs" | "startMs" | "stopMs"> {
  /** For the helper to finish. Default 5 s. */
  readonly helperMs: number
  /** For the daemon to take one write. Default 5 s. */
  readonly writeMs: number
}

/** An existing installation of a version 1 supervisor. */
export interface HelperDriverOptions {
  /** Default `/run/opencode-pty/supervisor.sock`. */
  readonly socket?: string | undefined
  /** Default `/usr/local/libexec/opencode-pty-client`. */
  readonly helper?: string | undefined
  /** Whether the helper must be a file, not a link, that only root can change. Default true. */
  readonly checkHelper?: boolean | undefined
  readonly timeouts?: Overrides<HelperTimeouts> | undefined
}

const { connectMs, startMs, stopMs } = defaultTimeouts
const helperTimeouts: HelperTimeouts = { connectMs, startMs, stopMs, helperMs: 5_000, writeMs: 5_000 }

const capabilities: Capabilities = {
  resize: false,
  pause: false,
  signal: false,
  exactSignals: true,
  inspect: false,
  environment: false,
  reach: false,
}

const connected = (path: string, limitMs: number): Effect.Effect<Socket, DriverError, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.sync(() => connect(path).on("error", () => {})),
    (socket) => Effect.sync(() => socket.destroy()),
  ).pipe(
    Effect.tap((socket) =>
      Effect.async<void, DriverError>((resume) => {
        socket.on("connect", () => resume(Effect.void))
        socket.on("error", (error) => resume(driverError("Unavailable", noDaemonAt(path, error))))
      }).pipe(deadline(limitMs, () => socket.destroy(new Error(`no answer within ${limitMs} ms`)))),
    ),
  )

/** Checks the installation, and connects to it. */
const reach = (options: HelperDriverOptions) =>
  Effect.gen(function* () {
    const timeouts = yield* withDefaults("timeouts", helperTimeouts, options.timeouts)
    const helper = resolve(options.helper ?? "/usr/local/libexec/opencode-pty-client")
    yield* checkHelper(helper, options.checkHelper ?? true)
    const path = yield* socketPath(options.socket ?? "/run/opencode-pty/supervisor.sock")
    return { timeouts, helper, socket: yield* connected(path, timeouts.connectMs) }
  })

const spawn = (
  options: HelperDriverOptions,
  machine: Machine["Type"],
  spec: SpawnSpec,
  onOutput: (bytes: Uint8Array) => void,
) =>
  Effect.gen(function* () {
    // Version 1 reports a failed start only as text, so the causes that have a type are looked for here.
    const cwd = yield* machine.resolveDirectory(spec.cwd)
    const command = yield* machine.resolveExecutable(spec.command, { cwd, path: spec.env.PATH })
    const { timeouts, helper, socket } = yield* reach(options)
    const terminal = new PlainTerminal(socket, onOutput)
    const call = { runtimeSeconds: spec.timeoutSeconds ?? 0, command, args: spec.args }
    const tooSlow = () => terminal.fail(`The program did not start within ${timeouts.startMs} ms.`)
    yield* invokeHelper(helper, call, { socket, cwd, limitMs: timeouts.helperMs }).pipe(
      Effect.zipRight(deadline(timeouts.startMs, tooSlow)(terminal.started)),
      Effect.onError(() => Effect.sync(() => socket.destroy())),
    )
    const process = terminal.process(timeouts)
    yield* Effect.addFinalizer(() => Effect.ignore(process.terminate))
    return process
  })

const probe = (options: HelperDriverOptions = {}): Effect.Effect<void, DriverError> =>
  reach(options).pipe(
    Effect.flatMap(({ socket }) => descriptorOf(socket)),
    Effect.asVoid,
    Effect.scoped,
  )

/** Helper mode: runs programs in a plain version 1 supervisor on this machine, through its own helper. */
export const HelperDriver = {
  /** Fails if the helper is unfit, or no daemon answers. Needs Node. */
  layer: (options: HelperDriverOptions = {}): Layer.Layer<PtyDriver | Machine, DriverError> =>
    Layer.effect(
      PtyDriver,
      Effect.map(Effect.zipRight(probe(options), Machine), (machine) => ({
        name: driverName,
        capabilities,
        spawn: (spec, onOutput) => spawn(options, machine, spec, onOutput),
      })),
    ).pipe(Layer.provideMerge(LocalMachine.layer)),
  capabilities,
  /** Succeeds if the helper is fit, and the socket can be opened and handed to it. Starts nothing. */
  probe,
}
