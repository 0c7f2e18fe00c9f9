import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { InvalidArgumentError } from "./errors.js"
import { faultOf } from "./schemaIssue.js"

/** A schema whose every failure reads "must be `expected`". The value is left out, as it may be a secret. */
export const expecting = <A>(expected: string, schema: Schema.Schema<A>): Schema.Schema<A> =>
  schema.annotations({ description: expected, message: () => ({ message: `must be ${expected}`, override: true }) })

/** Values that only a test can tell, such as functions and bytes. `json` is the form in which they travel, if any. */
export const satisfying = <A>(
  test: (value: unknown) => value is A,
  json: object = { type: "null", description: "A function, which no request can carry" },
): Schema.Schema<A> => Schema.declare(test, { jsonSchema: json })

/** The JSON Schema of a value that JSON lacks, which travels as `{ "$": [KIND, …] }`. */
export const taggedJson = (kind: "bytes" | "regexp" | "number"): object => ({
  type: "object",
  required: ["$"],
  properties: { $: { type: "array", prefixItems: [{ const: kind }], items: { type: "string" } } },
})

export const wholeNumber = (min: number, max: number = Number.MAX_SAFE_INTEGER): Schema.Schema<number> =>
  expecting(
    `a whole number${min === Number.MIN_SAFE_INTEGER ? "" : ` from ${min}`}${max === Number.MAX_SAFE_INTEGER ? "" : ` to ${max}`}`,
    Schema.Int.pipe(Schema.between(min, max)),
  )

export const oneOf = <const Word extends string>(...words: ReadonlyArray<Word>): Schema.Schema<Word> =>
  expecting(`one of ${words.join(", ")}`, Schema.Literal(...words) as Schema.Schema<Word>)

export const text = (maxLength?: number): Schema.Schema<string> =>
  maxLength === undefined
    ? expecting("a string", Schema.String)
    : expecting(`a string of at most ${maxLength} characters`, Schema.String.pipe(Schema.maxLength(maxLength)))

export const flag: Schema.Schema<boolean> = expecting("true or false", Schema.Boolean)

export const invalid = (field: string, problem: string): InvalidArgumentError =>
  new InvalidArgumentError({ field, message: `${field} ${problem}.` })

/** Checks one value, which errors call `name`. */
export const checkValue = <A>(name: string, schema: Schema.Schema<A>) => {
  const check = Schema.validateEither(schema)
  return (value: unknown, field: string = name): Either.Either<A, InvalidArgumentError> =>
    Either.mapLeft(check(value), (error) => {
      const { path, problem } = faultOf(error)
      return invalid([field, ...path].join("."), problem === "is missing" ? "is required" : problem)
    })
}

/** A schema for each field of an object. */
export type Fields<A> = { readonly [Name in keyof A]-?: Schema.Schema<NonNullable<A[Name]>> }

/** The options that some fields declare. Each keeps its field's doc comment. */
export type OptionsOf<Declared> = { readonly [Name in keyof Declared]?: Schema.Schema.Type<Declared[Name]> | undefined }

/** An object of optional fields, as one value among others. */
export const optionsObject = <Declared extends Record<string, Schema.Schema.Any>>(
  fields: Declared,
): Schema.Schema<OptionsOf<Declared>> =>
  Schema.partial(Schema.Struct(fields)).annotations({ parseOptions: { onExcessProperty: "error" } }) as never

/**
 * Checks an object of optional fields, and gives it back. A field that it does not know is a mistake too: a
 * misspelt `timeoutSeconds` must not pass for "no limit".
 */
export const checkOptions = <Options extends object>(fields: Fields<Options>) => {
  const schemas = Object.entries(fields) as Array<[string, Schema.Schema<unknown>]>
  const checks = new Map(schemas.map(([name, schema]) => [name, checkValue(name, schema)]))
  return (options: Options): Either.Either<Options, InvalidArgumentError> => {
    if (typeof options !== "object" || options === null) return Either.left(invalid("options", "must be an object"))
    // It has an `ignoreCase`, so the compiler takes it for the options of a wait, which would then look for nothing.
    if (options instanceof RegExp)
      return Either.left(invalid("options", "must be an object, not a RegExp. Give that as its pattern"))
    for (const [name, value] of Object.entries(options)) {
      if (value === undefined) continue
      const check = checks.get(name)
      if (check === undefined)
        return Either.left(invalid(name, `is not an option. Use ${[...checks.keys()].join(", ")}`))
      const checked = check(value)
      if (Either.isLeft(checked)) return Either.left(checked.left)
    }
    return Either.right(options)
  }
}

/** Options without their undefined fields, fit to spread over defaults. */
export const defined = <A extends object>(options: A): Partial<A> =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Partial<A>
