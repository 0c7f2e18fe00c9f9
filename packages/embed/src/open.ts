import {
  type Capabilities,
  Drivers,
  EnvironmentHook,
  InvalidArgumentError,
  Machine,
  type PendingSession,
  Permission,
  PtyDriver,
  type Rules,
  Sessions,
} from "@ptyard/core"
import { checkedLayer } from "@ptyard/core/internal"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Record from "effect/Record"
import * as Scope from "effect/Scope"
import { LocalDriver, type LocalDriverName } from "./LocalDriver.js"
import { type Owner, promisedOwner } from "./Owner.js"
import { run } from "./promises.js"
import { type AskPermission, toEffect } from "./Session.js"

type Variables = Readonly<Record<string, string>>

/** Any rule can be given here too, or a whole preset: `open({ ...presets.agent, maxSessions: 50 })`. */
export interface OpenOptions extends Partial<Rules> {
  /** A local driver by name, or any driver's layer. Default `auto`. */
  readonly driver?: LocalDriverName | Layer.Layer<PtyDriver | Machine, unknown> | undefined
  /** More drivers, by names of your choice. A spawn picks one with its option `driver`. */
  readonly drivers?: Readonly<Record<string, LocalDriverName | Layer.Layer<PtyDriver | Machine, unknown>>> | undefined
  /** `memory`, the default, keeps as much as the raw buffer. `disk` keeps 64 MiB a session, in private files. */
  readonly history?: "memory" | "disk" | undefined
  /** Asked before each spawn. By default every command is allowed. */
  readonly permission?: AskPermission | undefined
  /** Adds variables to each spawn, over the caller's own. */
  readonly environmentHook?:
    | ((session: PendingSession, signal: AbortSignal) => Variables | Promise<Variables>)
    | undefined
}

/** A registry of sessions. It acts as one owner itself, and closing it closes every owner. */
export interface Yard extends Owner {
  /** The sessions of another owner: a user, a chat, a token. */
  forOwner(name: string): Owner
  /** The names of the owners that have sessions. */
  owners(): Promise<ReadonlyArray<string>>
  readonly rules: Rules
  /** The name of its default driver, such as the one that `auto` took. */
  readonly driver: string
  /** What that driver can do. */
  readonly capabilities: Capabilities
  /** This registry and its default driver, for code on Effect 3. Closing the layer ends nothing. */
  readonly layer: Layer.Layer<Sessions | PtyDriver | Machine>
}

/** No user, chat or token is likely to be called this. */
const ownName = "(yard)"

const historyOnDisk = Layer.unwrapEffect(
  Effect.promise(async () =>
    Layer.provide(
      (await import("@ptyard/core/files")).DiskHistory.layer(),
      (await import("@effect/platform-node/NodeFileSystem")).layer,
    ),
  ),
)

const layerOf = (driver: OpenOptions["driver"], field: string): Layer.Layer<PtyDriver | Machine, unknown> =>
  driver === undefined || typeof driver === "string" ? LocalDriver.layer(driver) : checkedLayer(driver, field)

/** Opens a registry. Close it, or declare it with `await using`, to end all that it started. */
export const open = async (options: OpenOptions = {}): Promise<Yard> => {
  const { driver, drivers = {}, history, permission, environmentHook, ...rules } = options
  if (history !== undefined && history !== "memory" && history !== "disk")
    throw new InvalidArgumentError({ field: "history", message: "history must be one of memory, disk." })
  const services = Layer.mergeAll(
    layerOf(driver, "driver"),
    Drivers.layer(Record.map(drivers, (one, name) => layerOf(one, `drivers.${name}`))),
    history === "disk" ? historyOnDisk : Layer.empty,
    permission ? Layer.succeed(Permission, { ask: toEffect(permission) }) : Layer.empty,
    environmentHook ? Layer.succeed(EnvironmentHook, { variables: toEffect(environmentHook) }) : Layer.empty,
  )
  const scope = Effect.runSync(Scope.make())
  const closeScope = Scope.close(scope, Exit.void)
  const built = Layer.buildWithScope(Layer.provideMerge(Sessions.layer(rules), services), scope)
  const context = await run(Effect.onError(built, () => closeScope))
  const sessions = Context.get(context, Sessions)

  const forOwner = (name: string): Owner => promisedOwner(Effect.runSync(sessions.forOwner(name)))
  const owners = (): Promise<ReadonlyArray<string>> => run(sessions.owners)
  // A scope that is already closing returns at once, and a second caller must wait for the programs too.
  const close = (): Promise<void> => run(Effect.ensuring(sessions.close, closeScope))
  return {
    ...forOwner(ownName),
    forOwner,
    owners,
    rules: sessions.rules,
    driver: sessions.driver,
    capabilities: sessions.capabilities,
    layer: Layer.succeedContext(Context.pick(Sessions, PtyDriver, Machine)(context)),
    close,
    [Symbol.asyncDispose]: close,
  }
}
