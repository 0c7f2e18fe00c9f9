import type { Rules } from "@ptyard/core"
import { LocalDriver } from "@ptyard/embed"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import { agentSessions } from "./agentSessions.js"
import { makeToolbox, type Toolbox, type ToolboxOptions } from "./Toolbox.js"

/** How to run the tools on this machine. */
export interface LocalToolboxOptions extends ToolboxOptions {
  /** By default the best one for this runtime. */
  readonly driver?: Parameters<typeof LocalDriver.layer>[0]
  /** Overrides values of `presets.agent`. */
  readonly rules?: Partial<Rules> | undefined
}

/** A toolbox with a registry of its own. */
export interface LocalToolbox extends Toolbox {
  /** Ends every session, with no notice. Call it when the host unloads the plugin. */
  close(): Promise<void>
}

/** The tools on this machine, for a host without Effect. Rejects with a `DriverError` if no driver can run here. */
export const openToolbox = async (options: LocalToolboxOptions = {}): Promise<LocalToolbox> => {
  const scope = Effect.runSync(Scope.make())
  const close = (): Promise<void> => Effect.runPromise(Scope.close(scope, Exit.void))
  const exit = await Layer.build(Layer.provide(agentSessions(options.rules), LocalDriver.layer(options.driver))).pipe(
    Effect.flatMap((services) => Effect.provide(makeToolbox(options), services)),
    Scope.extend(scope),
    Effect.runPromiseExit,
  )
  if (Exit.isSuccess(exit)) return { ...exit.value, close }
  await close()
  throw Cause.squash(exit.cause)
}
