import type * as Effect from "effect/Effect"
import type * as Either from "effect/Either"
import type * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import type { InvalidArgumentError } from "../../errors.js"
import type { Fields } from "../../validate.js"

/** One call of a session, as every door needs to know it. It takes its `argument`, if any, and then its `options`. */
export interface Call {
  readonly summary: string
  readonly argument?: Argument<unknown>
  readonly options?: Readonly<Record<string, Schema.Schema.Any>>
  /** The result, or each item of a stream. */
  readonly gives: Schema.Schema.All
  /** The classes of its errors, by their tags. */
  readonly fails?: Readonly<Record<string, abstract new (fields: never) => unknown>>
  /** A `stream` gives items. A `hold` gives one result, and is in force until its scope or its request closes. */
  readonly kind?: "stream" | "hold"
  /** It sends the program input, and such calls must reach the program in the order in which they were made. */
  readonly types?: true
  /** A string or a `RegExp` may stand for its options, as their `pattern`. */
  readonly takesPattern?: true
}

/** `name` is the argument's field in a request's body. */
export interface Argument<A, Name extends string = string> {
  readonly name: Name
  readonly schema: Schema.Schema.Any
  readonly check: (given: unknown) => Either.Either<A, InvalidArgumentError>
}

type Failing<E> = [E] extends [never]
  ? { readonly fails?: never }
  : { readonly fails: { readonly [One in E as One extends { _tag: infer Tag extends string } ? Tag : never]: unknown } }

type Giving<Result> =
  Result extends Effect.Effect<infer A, infer E, infer R>
    ? Failing<E> & { readonly gives: { readonly Type: A } } & ([Scope.Scope] extends [R]
          ? { readonly kind: "hold" }
          : { readonly kind?: never })
    : Result extends Stream.Stream<infer A, infer E>
      ? Failing<E> & { readonly gives: { readonly Type: A }; readonly kind: "stream" }
      : never

type WithOptions<Options> = { readonly options: Fields<Exclude<NonNullable<Options>, string | RegExp>> }

type Taking<Args extends ReadonlyArray<unknown>> = 2 extends Args["length"]
  ? { readonly argument: Argument<Args[0]> } & WithOptions<Args[1]>
  : { readonly argument: Argument<Args[0]> } | WithOptions<Args[0]>

/** What the table must say of a member of `Session`. The compiler so holds its arguments, result and errors to it. */
export type CallFor<Member> = Call &
  (Member extends (...args: infer Args) => infer Result ? Taking<Args> & Giving<Result> : Giving<Member>)

/** A call's arguments by their roles. What the caller gave is not yet checked. */
export interface Given {
  readonly argument?: unknown
  readonly options?: unknown
}

export const isMethod = ({ argument, options }: Call): boolean => (argument ?? options) !== undefined

export const givenIn = (call: Call, args: ReadonlyArray<unknown>): Given => {
  const [argument, options = {}] = call.argument === undefined ? [undefined, ...args] : args
  const isPattern = call.takesPattern && (typeof options === "string" || options instanceof RegExp)
  return { argument, options: isPattern ? { pattern: options } : options }
}

export type Outcome = Effect.Effect<unknown, unknown, Scope.Scope> | Stream.Stream<unknown, unknown>

/** Makes a call on its member of a session. */
export const invoke = (call: Call, member: unknown, { argument, options }: Given): Outcome => {
  if (!isMethod(call)) return member as Outcome
  const method = member as (...args: ReadonlyArray<unknown>) => Outcome
  return call.argument === undefined ? method(options) : method(argument, options)
}
