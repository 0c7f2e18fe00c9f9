import * as Effect from "effect/Effect"
import * as JSONSchema from "effect/JSONSchema"
import type { ParseIssue } from "effect/ParseResult"
import * as Schema from "effect/Schema"
import { label } from "./reply/text.js"
import { ToolError } from "./ToolError.js"

/** One argument, as JSON Schema. */
export interface ArgumentSchema {
  readonly type: "string" | "integer" | "boolean" | "array" | "object"
  readonly description: string
  readonly enum?: Array<string>
  readonly minimum?: number
  readonly maximum?: number
}

/** A tool's arguments, as plain JSON Schema with no references. */
export type InputSchema = {
  readonly type: "object"
  readonly properties: Readonly<Record<string, ArgumentSchema>>
  readonly required: Array<string>
  readonly additionalProperties: false
}

export const required = <A>(schema: Schema.Schema<A>, description: string) =>
  Schema.propertySignature(schema).annotations({ description })

export const optional = <A>(schema: Schema.Schema<A>, description: string) =>
  Schema.optional(schema).annotations({ description })

export const integer = (min: number, max: number): Schema.Schema<number> => Schema.Int.pipe(Schema.between(min, max))

export const sessionId = required(Schema.String, "The session's id")

/** Leaves out the titles that Effect generates, which a model would pay for in every request. */
export const toInputSchema = <A>(schema: Schema.Schema<A>): InputSchema => {
  const generated = JSONSchema.fromAST(schema.ast, { definitions: {}, topLevelReferenceStrategy: "skip" })
  const { properties = {}, required = [] } = generated as Partial<JSONSchema.JsonSchema7Object>
  const plain = Object.entries(properties).map(([name, { title: _, ...property }]) => [name, property])
  return { type: "object", properties: Object.fromEntries(plain), required, additionalProperties: false }
}

/** What an argument takes, in words. */
export const expectation = (argument: ArgumentSchema): string => {
  if (argument.enum !== undefined) return `one of ${argument.enum.join(", ")}`
  if (argument.minimum !== undefined) return `an integer from ${argument.minimum} to ${argument.maximum}`
  return {
    string: "a string",
    integer: "an integer",
    boolean: "true or false",
    array: "an array of strings",
    object: "an object of strings",
  }[argument.type]
}

/** The argument at fault. Effect's formatters are of no use here: they quote its value, however large or deep. */
const argumentAt = (issue: ParseIssue | undefined): string =>
  issue?._tag === "Composite" ? argumentAt([issue.issues].flat()[0]) : String(issue?._tag === "Pointer" && issue.path)

/** Checks a call's arguments. The error never repeats a value, which may be a secret. */
export const decodeArguments = <A>(
  schema: Schema.Schema<A>,
  { properties }: InputSchema,
  given: unknown,
): Effect.Effect<A, ToolError> => {
  const mistake = (message: string) => new ToolError({ message })
  if (typeof (given ?? {}) !== "object" || Array.isArray(given)) return mistake("The arguments must be an object.")
  // Some models must send every argument, and send null for those they do not mean.
  const entries = Object.entries(given ?? {}).filter(([, value]) => value !== null && value !== undefined)
  const unknown = entries.find(([name]) => !Object.hasOwn(properties, name))
  if (unknown !== undefined)
    return mistake(
      `Unknown argument ${label(unknown[0])}; this tool takes ${Object.keys(properties).join(", ") || "none"}.`,
    )
  return Schema.decodeUnknown(schema)(Object.fromEntries(entries)).pipe(
    Effect.mapError(({ issue }) => {
      const name = argumentAt(issue)
      const expected = expectation(properties[name] as ArgumentSchema)
      const isGiven = entries.some(([given]) => given === name)
      return mistake(isGiven ? `${name} must be ${expected}.` : `${name} is required: ${expected}.`)
    }),
  )
}
