import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { LineStore } from "./LineStore.js"
import { MemoryStore } from "./MemoryStore.js"

/** What a session offers its store. */
export interface StoreOptions {
  /** The size of the session's raw buffer, in UTF-16 units. */
  readonly maxOutput: number
  /** Pauses the program, while the store is too far behind, and lets it go on. */
  readonly hold: (holding: boolean) => void
}

/** Stores settled lines. The default keeps them in memory: as many characters as the raw buffer. */
export class History extends Context.Tag("ptyard/History")<
  History,
  {
    /** The scope closes when the session is removed. */
    open(options: StoreOptions): Effect.Effect<LineStore, never, Scope.Scope>
  }
>() {
  static readonly default = History.of({ open: ({ maxOutput }) => Effect.sync(() => new MemoryStore(maxOutput)) })
}
