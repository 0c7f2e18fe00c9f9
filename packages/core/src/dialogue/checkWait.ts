import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type InvalidArgumentError, PatternError } from "../errors.js"
import { patternOfRegExp, patternOfText } from "../search/literal.js"
import type { Pattern } from "../search/Pattern.js"
import { Search } from "../search/Search.js"
import { checkOptions, invalid } from "../validate.js"
import { type ScreenCondition, type WaitOptions, waitOptions } from "./WaitOptions.js"

type Failure = InvalidArgumentError | PatternError

/** A wait's options, checked, with their patterns compiled. */
export interface Conditions extends Omit<WaitOptions, "pattern" | "text" | "screen" | "filter"> {
  readonly pattern?: Pattern | undefined
  readonly filter?: Pattern | undefined
  /** Also ends the wait, as `input`. */
  readonly orWhen?: (() => boolean) | undefined
  readonly screen?:
    | (Pick<ScreenCondition, "test" | "absent" | "forMs"> & { readonly pattern: Pattern | undefined })
    | undefined
}

const compile = (
  search: Search["Type"],
  { pattern, text }: ScreenCondition,
  ignoreCase = false,
): Either.Either<Pattern | undefined, Failure> => {
  if (text !== undefined)
    return pattern === undefined
      ? search.compile(patternOfText(text), ignoreCase)
      : Either.left(invalid("text", "cannot be given with pattern. Give one of them"))
  if (!(pattern instanceof RegExp))
    return pattern === undefined ? Either.right(undefined) : search.compile(pattern, ignoreCase)
  return Either.flatMap(patternOfRegExp(pattern), (source) => search.compile(source, ignoreCase || pattern.ignoreCase))
}

/** A wait can have several patterns, so the error says which. */
const inFilter = (error: Failure): Failure =>
  error._tag === "PatternError"
    ? new PatternError({ reason: error.reason, message: `filter: ${error.message}` })
    : error

export const compileWait = (search: Search["Type"], options: WaitOptions): Either.Either<Conditions, Failure> =>
  Either.gen(function* () {
    const { screen, ignoreCase } = options
    if (options.since !== undefined && options.from !== undefined)
      return yield* Either.left(invalid("since", "cannot be given with from. Give one of them"))
    const pattern = yield* compile(search, options, ignoreCase)
    const filter = yield* Either.mapLeft(compile(search, { pattern: options.filter }, ignoreCase), inFilter)
    if (screen === undefined) return { ...options, pattern, filter, screen }
    const shown = yield* compile(search, screen, ignoreCase)
    if ((shown === undefined) === (screen.test === undefined))
      return yield* Either.left(
        invalid("screen", "must have a pattern or a text, or else a test that runs in the session's process"),
      )
    return { ...options, pattern, filter, screen: { ...screen, pattern: shown } }
  })

/** Fails as a wait with these options would. Use it before a spawn, so that a bad pattern starts nothing. */
export const checkWait = (options: WaitOptions): Effect.Effect<void, InvalidArgumentError | PatternError> =>
  Effect.gen(function* () {
    yield* compileWait(yield* Search.current, yield* checkOptions<WaitOptions>(waitOptions)(options))
  })
