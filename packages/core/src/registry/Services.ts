import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Runtime from "effect/Runtime"
import { Durability } from "../driver/Durability.js"
import { Machine } from "../driver/Machine.js"
import { PtyDriver } from "../driver/PtyDriver.js"
import { Escapes } from "../input/Escapes.js"
import { Keys } from "../input/Keys.js"
import { EnvironmentHook } from "../launch/EnvironmentHook.js"
import { Permission } from "../launch/Permission.js"
import type { Rules } from "../launch/presets.js"
import { History } from "../lines/History.js"
import { Paging } from "../lines/Paging.js"
import { Buffers } from "../output/Buffers.js"
import { Search } from "../search/Search.js"
import { providedOrDefault } from "../service.js"
import type { SessionServices } from "../session/SessionServices.js"
import { Capacity } from "./Capacity.js"
import { Ownership } from "./Ownership.js"

/** All that a registry's sessions are made of, looked up once. */
export interface Services extends SessionServices {
  readonly capacity: Capacity["Type"]
  readonly ownership: Ownership["Type"]
}

export const gatherServices = (rules: Rules): Effect.Effect<Services, never, PtyDriver | Machine> =>
  Effect.all({
    rules: Effect.succeed(rules),
    driver: PtyDriver,
    machine: Machine,
    durability: Effect.map(Effect.serviceOption(Durability), Option.getOrUndefined),
    buffers: providedOrDefault(Buffers),
    capacity: providedOrDefault(Capacity),
    environmentHook: providedOrDefault(EnvironmentHook),
    escapes: providedOrDefault(Escapes),
    history: providedOrDefault(History),
    keys: providedOrDefault(Keys),
    ownership: providedOrDefault(Ownership),
    paging: providedOrDefault(Paging),
    permission: providedOrDefault(Permission),
    search: providedOrDefault(Search),
    clock: Effect.clock,
    fork: Effect.map(Effect.runtime<never>(), (runtime) => (effect: Effect.Effect<void>) => {
      Runtime.runFork(runtime, Effect.interruptible(Effect.andThen(Effect.yieldNow(), effect)))
    }),
  })
