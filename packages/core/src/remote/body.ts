// A call's request: one JSON object, which holds its options and, by name, its argument.
import type { Argument, Call, Given } from "../session/calls/Call.js"
import type { CallName, sessionCalls } from "../session/calls/sessionCalls.js"
import type { OptionsOf } from "../validate.js"

export type Body = Readonly<Record<string, unknown>>

type Row<Name extends CallName> = (typeof sessionCalls)[Name]

export type BodyOf<Name extends CallName> = (Row<Name> extends { argument: Argument<infer A, infer Field> }
  ? Record<Field, A>
  : unknown) &
  (Row<Name> extends { options: infer Declared } ? OptionsOf<Declared> : unknown)

/** A call's result, or each item of its stream. */
export type ResultOf<Name extends CallName> = Row<Name>["gives"]["Type"]

export const bodyOf = (call: Call, { argument, options }: Given): Body => ({
  ...(options as object),
  ...(call.argument && { [call.argument.name]: argument }),
})

export const givenInBody = (call: Call, body: Body): Given => {
  if (call.argument === undefined) return { options: body }
  const { [call.argument.name]: argument, ...options } = body
  return { argument, options }
}
