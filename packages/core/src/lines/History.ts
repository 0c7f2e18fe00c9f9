import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { Replaceable } from "../service.js"
import type { Block } from "./Block.js"
import { MemoryStore } from "./MemoryStore.js"

/** One session's settled lines. It may forget the oldest, and never fails. */
export interface LineStore {
  /** The offset of the oldest line kept. */
  readonly start: number
  /**
   * Adds the lines that follow the last. It runs on the output path, so it must be quick. If it throws, those lines are
   * counted as lost, and the next follow a gap.
   */
  append(block: Block): void
  /** Some lines that include the one at `offset`, or if that is gone the oldest kept. Undefined if none is left. */
  read(offset: number): Effect.Effect<Block | undefined>
}

/** What a session offers its store. */
export interface StoreOptions {
  /** The size of the session's raw buffer, in UTF-16 units. */
  readonly maxOutput: number
  /** Pauses the program, while the store is too far behind, and lets it go on. */
  readonly hold: (holding: boolean) => void
}

/** Stores settled lines. The default keeps them in memory: as many characters as the raw buffer. */
export class History extends Replaceable<
  History,
  {
    /** The scope closes when the session is removed. */
    open(options: StoreOptions): Effect.Effect<LineStore, never, Scope.Scope>
  }
>()("ptyard/History", { open: ({ maxOutput }) => Effect.sync(() => new MemoryStore(maxOutput)) }) {}
