import type * as Effect from "effect/Effect"
import type { Block } from "./Block.js"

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
