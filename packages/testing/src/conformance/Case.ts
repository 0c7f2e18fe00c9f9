import type { Capabilities } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { YieldWrap } from "effect/Utils"
import type { Trial } from "./Trial.js"

export type Check = (trial: Trial) => Effect.Effect<void, unknown, Scope.Scope>

/** One claim about a driver, and the check that can refute it. */
export interface Claim {
  readonly name: string
  /** @internal */
  readonly check: Check
}

/** One case of the conformance suite. */
export interface ConformanceCase extends Claim {
  /** The group that it belongs to, such as `pausing`. */
  readonly behaviour: string
  /** What is checked in its place on a driver that lacks a capability. */
  readonly weaker?: Claim & { readonly without: keyof Capabilities }
}

type Case = Omit<ConformanceCase, "behaviour">

export const claim = (
  name: string,
  body: (trial: Trial) => Generator<YieldWrap<Effect.Effect<unknown, unknown, Scope.Scope>>, void, never>,
): Claim => ({ name, check: (trial) => Effect.gen(() => body(trial)) })

/** The first claim for a driver that has the capability, and the second for one that does not. */
export const given = (capability: keyof Capabilities, full: Claim, weaker: Claim): Case => ({
  ...full,
  weaker: { ...weaker, without: capability },
})

export const behaviour = (name: string, cases: ReadonlyArray<Case>): ReadonlyArray<ConformanceCase> =>
  cases.map((one) => ({ ...one, behaviour: name }))
