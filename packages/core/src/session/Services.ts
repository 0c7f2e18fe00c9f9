import type * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Runtime from "effect/Runtime"
import { Durability } from "../driver/Durability.js"
import { Machine } from "../driver/Machine.js"
import { PtyDriver } from "../driver/PtyDriver.js"
import { Escapes } from "../input/Escapes.js"
import { Keys } from "../input/Keys.js"
import { History } from "../lines/History.js"
import { Paging } from "../lines/Paging.js"
import { Buffers } from "../output/Buffers.js"
import { Search } from "../search/Search.js"
import { providedOrDefault } from "../service.js"
import { Capacity } from "./Capacity.js"
import { EnvironmentHook } from "./EnvironmentHook.js"
import { Ownership } from "./Ownership.js"
import { Permission } from "./Permission.js"
import type { Rules } from "./presets.js"

/** All that a registry's sessions are made of, looked up once. */
export interface Services {
  readonly rules: Rules
  readonly driver: PtyDriver["Type"]
  readonly machine: Machine["Type"]
  readonly durability: Durability["Type"] | undefined
  readonly buffers: Buffers["Type"]
  readonly capacity: Capacity["Type"]
  readonly environmentHook: EnvironmentHook["Type"]
  readonly escapes: Escapes["Type"]
  readonly history: History["Type"]
  readonly keys: Keys["Type"]
  readonly ownership: Ownership["Type"]
  readonly paging: Paging["Type"]
  readonly permission: Permission["Type"]
  readonly search: Search["Type"]
  readonly clock: Clock.Clock
  /**
   * Starts background work that belongs to no caller, and ends with the program that it serves. It never starts
   * inside the call: that may come from the middle of the output path, and any call to a driver may bring more output.
   */
  readonly fork: (effect: Effect.Effect<void>) => void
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
