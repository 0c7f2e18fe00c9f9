import type { Input, SpawnOptions } from "ptyard"

/**
 * What to type, or nothing to wait for the start, and how to know that its work is done without asking ptyard: the
 * program has printed this, or touched the file `done`. With no truth, there is no work.
 */
export type Step = readonly [input: Input | string | undefined, truth?: RegExp | "done"]

/** A real program, and a short exchange with it. */
export interface Program {
  readonly name: string
  /** Makes what it needs in an empty directory, which is also its home, and says how to start it. */
  readonly start: (directory: string) => SpawnOptions
  readonly steps: ReadonlyArray<Step>
  /** Too slow for CI. */
  readonly isSlow?: boolean
}

/** Seconds of work in a step: longer than the silence that a wait could mistake for its end. */
export const work = 0.7
