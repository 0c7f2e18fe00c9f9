// The table of calls with nothing of Effect 3 in it, from which `@ptyard/effect4` makes its sessions.
import type * as Core from "@ptyard/core"
import { forEachCall, givenIn, isMethod } from "@ptyard/core/internal"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import { canCopy } from "./promises.js"

type Outcome<Result> =
  Result extends Effect.Effect<infer A, infer E, infer R>
    ? { readonly kind: [Scope.Scope] extends [R] ? "hold" : "call"; readonly gives: A; readonly fails: E }
    : Result extends Stream.Stream<infer A, infer E>
      ? { readonly kind: "stream"; readonly gives: A; readonly fails: E }
      : never

/** The types of each call of a session. One with no `args` is a property in Effect. */
export type CallTypes = {
  readonly [Name in keyof Omit<Core.Session, "id">]: Core.Session[Name] extends (...args: infer Args) => infer Result
    ? Outcome<Result> & { readonly args: Args }
    : Outcome<Core.Session[Name]>
}

interface CallShape {
  readonly kind: "call" | "stream" | "hold"
  readonly isMethod: boolean
  /** The arguments for the Promise API's method, with the signal in its place. */
  withSignal(args: ReadonlyArray<unknown>, signal: AbortSignal): ReadonlyArray<unknown>
}

/** @internal */
export const callShapes: Readonly<Record<keyof CallTypes, CallShape>> = forEachCall((call) => ({
  kind: call.kind ?? "call",
  isMethod: isMethod(call),
  withSignal: (args, signal) => {
    const { argument, options } = givenIn(call, args)
    const last = canCopy(options) ? { ...options, signal } : options
    return call.argument === undefined ? [last] : [argument, last]
  },
}))
