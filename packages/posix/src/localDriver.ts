import { type Capabilities, type DriverError, type Machine, PtyDriver, SpawnError, type SpawnSpec } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { messageOf } from "./errno.js"
import { checkExecSize } from "./execSize.js"
import { LocalProcess } from "./LocalProcess.js"
import { LocalMachine } from "./machine/LocalMachine.js"
import { pathIn, resolveDirectory, resolveExecutable } from "./machine/resolve.js"
import { withSettings } from "./processSettings.js"
import { isShortage, outOfResources } from "./shortage.js"
import type { OpenTerminal } from "./terminal/Terminal.js"

/** All that differs between local drivers. */
export interface Backend {
  readonly name: string
  readonly capabilities: Capabilities
  /** Runs when the layer is built. Fails as `Unavailable`, with the remedy, if the backend cannot run here. */
  readonly load: Effect.Effect<OpenTerminal, DriverError>
}

/** A driver for programs on this machine. */
export interface LocalDriverModule {
  readonly capabilities: Capabilities
  /** Provides the driver and the local `Machine`. Fails as `Unavailable`, with the remedy, if it cannot run here. */
  readonly layer: Layer.Layer<PtyDriver | Machine, DriverError>
}

const spawnError = (command: string, cause: unknown): SpawnError => {
  if (cause instanceof SpawnError) return cause
  const failure = `The program ${JSON.stringify(command)} could not be started`
  return isShortage(cause)
    ? outOfResources(failure, cause)
    : new SpawnError({ reason: "Failed", message: `${failure}: ${messageOf(cause)}`, cause })
}

const start = (driver: Backend, open: OpenTerminal, spec: SpawnSpec, onOutput: (bytes: Uint8Array) => void) =>
  Effect.gen(function* () {
    const { command, args, cwd, env, size } = spec
    yield* resolveDirectory(cwd)
    const file = yield* resolveExecutable(command, { cwd, path: pathIn(env) })
    return yield* Effect.tryPromise({
      try: async () => {
        checkExecSize([command, ...args], env)
        const program = new LocalProcess(driver, spec, onOutput)
        await program.start(withSettings(open, spec.process), { command, file, args, cwd, env, size })
        return program
      },
      catch: (cause) => spawnError(command, cause),
    })
  })

/**
 * Makes a driver of a backend that can open a terminal. It adds the checks before a spawn, ordered writes, both
 * reaches of a kill, the guardian, and asking the kernel who is reading.
 */
export const localDriver = (backend: Backend): LocalDriverModule => {
  const { name, capabilities, load } = backend
  const driver = Effect.map(load, (open) =>
    PtyDriver.of({
      name,
      capabilities,
      appliesProcessSettings: true,
      spawn: (spec, onOutput) =>
        Effect.acquireRelease(start(backend, open, spec, onOutput), (program) => program.close),
    }),
  )
  return { capabilities, layer: Layer.merge(Layer.effect(PtyDriver, driver), LocalMachine.layer) }
}
