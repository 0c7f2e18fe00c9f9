import type * as Clock from "effect/Clock"
import type * as Effect from "effect/Effect"
import type { KeyboardServices } from "../input/Keyboard.js"
import type { LaunchServices } from "../launch/prepare.js"
import type { History } from "../lines/History.js"
import type { Paging } from "../lines/Paging.js"
import type { Buffers } from "../output/Buffers.js"

/** All that a session is made of. */
export interface SessionServices extends LaunchServices, Omit<KeyboardServices, "rules"> {
  readonly buffers: Buffers["Type"]
  readonly history: History["Type"]
  readonly paging: Paging["Type"]
  readonly clock: Clock.Clock
  /**
   * Starts background work that belongs to no caller, and ends with the program that it serves. It never starts
   * inside the call: that may come from the middle of the output path, and any call to a driver may bring more output.
   */
  readonly fork: (effect: Effect.Effect<void>) => void
}
