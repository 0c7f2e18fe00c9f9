import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Runtime from "effect/Runtime"
import { type Backend, backendIn, Drivers } from "../driver/Drivers.js"
import type { Machine } from "../driver/Machine.js"
import type { PtyDriver } from "../driver/PtyDriver.js"
import type { InvalidArgumentError } from "../errors.js"
import { Escapes } from "../input/Escapes.js"
import { Keys } from "../input/Keys.js"
import { EnvironmentHook } from "../launch/EnvironmentHook.js"
import { Permission } from "../launch/Permission.js"
import type { Rules } from "../launch/presets.js"
import { History } from "../lines/History.js"
import { Paging } from "../lines/Paging.js"
import { Buffers } from "../output/Buffers.js"
import { Search } from "../search/Search.js"
import { Records } from "../session/Records.js"
import type { SessionServices } from "../session/SessionServices.js"
import { invalid } from "../validate.js"
import { Capacity } from "./Capacity.js"
import { Ownership } from "./Ownership.js"
import { SpawnObserver } from "./SpawnObserver.js"

/** All that a registry's sessions are made of. */
export interface Services extends SessionServices {
  readonly capacity: Capacity["Type"]
  readonly ownership: Ownership["Type"]
  readonly drivers: Drivers["Type"]
  readonly observers: ReadonlySet<SpawnObserver["Type"]>
  readonly records: Records["Type"] | undefined
  /** Where the replaceable services were found. */
  readonly context: Context.Context<never>
}

// These are not `Context.Reference`s, since Effect keeps one default per key for the whole process, and two copies of
// ptyard would then share it.
const replaceableIn = (context: Context.Context<never>) => {
  const find = <Service>(tag: { readonly key: string; readonly default: Service }): Service =>
    context.unsafeMap.get(tag.key) ?? tag.default
  return {
    context,
    buffers: find(Buffers),
    capacity: find(Capacity),
    environmentHook: find(EnvironmentHook),
    escapes: find(Escapes),
    history: find(History),
    keys: find(Keys),
    ownership: find(Ownership),
    paging: find(Paging),
    permission: find(Permission),
    search: find(Search),
    drivers: Context.getOrElse(context, Drivers, () => new Map<string, Backend>()),
  }
}

const observerIn = (context: Context.Context<never>) => Option.toArray(Context.getOption(context, SpawnObserver))

export const gatherServices = (rules: Rules): Effect.Effect<Services, never, PtyDriver | Machine> =>
  Effect.zipWith(Effect.runtime<PtyDriver | Machine>(), Effect.clock, (runtime, clock) => ({
    ...backendIn(runtime.context),
    ...replaceableIn(runtime.context),
    observers: new Set(observerIn(runtime.context)),
    records: Option.getOrUndefined(Context.getOption(runtime.context, Records)),
    rules,
    clock,
    fork: (effect) => void Runtime.runFork(runtime, Effect.interruptible(Effect.andThen(Effect.yieldNow(), effect))),
  }))

/**
 * Adds the services that the caller has and the registry was not given. A `Permission` that is merged beside the
 * registry's layer, where it should have been provided to it, must not be ignored.
 */
export const withCallersServices = (services: Services): Effect.Effect<Services> =>
  Effect.map(Effect.context<never>(), (context) => ({
    ...services,
    ...replaceableIn(Context.merge(context, services.context)),
    observers: new Set([...services.observers, ...observerIn(context)]),
  }))

/** The services for a spawn that names this driver. */
export const onDriver = (
  services: Services,
  name: string | undefined,
): Either.Either<Services, InvalidArgumentError> => {
  const backend = name === undefined ? undefined : services.drivers.get(name)
  if (backend !== undefined || name === undefined || name === services.driver.name)
    return Either.right({ ...services, ...backend })
  const names = new Set([services.driver.name, ...services.drivers.keys()])
  return Either.left(invalid("driver", `must be one that this registry was given: ${[...names].join(", ")}`))
}
