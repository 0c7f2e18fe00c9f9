import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type { InvalidArgumentError, PatternError } from "../errors.js"
import { limits } from "../limits.js"
import { patternOfRegExp, patternOfText } from "../search/literal.js"
import type { Pattern } from "../search/Pattern.js"
import { Search } from "../search/Search.js"
import { checkOptions, expecting, flag, invalid, oneOf, text, wholeNumber } from "../validate.js"
import type { ScreenCondition, WaitOptions } from "./WaitOptions.js"

const maxMs = limits.timeoutSeconds * 1_000

const sought = {
  pattern: expecting("a string or a RegExp", Schema.Union(Schema.String, Schema.instanceOf(RegExp))),
  text: expecting("one line of text, not empty", Schema.String.pipe(Schema.pattern(/^[^\r\n]+$/))),
}

export const timeLimit = expecting(
  `a number from 0 to ${maxMs}, or Infinity`,
  Schema.Number.pipe(Schema.filter((ms) => ms === Infinity || (ms >= 0 && ms <= maxMs))),
)

export const textLimit = wholeNumber(1, limits.pageText)

const checkScreen = checkOptions<ScreenCondition>({
  ...sought,
  test: expecting(
    "a function",
    Schema.declare((given): given is NonNullable<ScreenCondition["test"]> => typeof given === "function"),
  ),
  absent: flag,
  forMs: wholeNumber(0, maxMs),
})

const checkFields = checkOptions<WaitOptions>({
  ...sought,
  screen: expecting(
    'an object, such as { text: "Done" }',
    Schema.declare(
      (given): given is ScreenCondition => typeof given === "object" && given !== null && !(given instanceof RegExp),
    ),
  ),
  ignoreCase: flag,
  until: oneOf("input", "idle", "exit"),
  command: oneOf("fails", "ends"),
  idleMs: wholeNumber(1, maxMs),
  timeoutMs: timeLimit,
  from: Schema.Union(Schema.Struct({ line: wholeNumber(0), column: wholeNumber(0) }), Schema.Literal("program")),
  as: text(limits.label),
  unseen: flag,
  maxLength: textLimit,
})

type Failure = InvalidArgumentError | PatternError

/** A wait's options, checked, with their patterns compiled. */
export interface Conditions extends Omit<WaitOptions, "pattern" | "text" | "screen"> {
  readonly pattern?: Pattern | undefined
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

export const compileWait = (search: Search["Type"], options: WaitOptions): Either.Either<Conditions, Failure> =>
  Either.gen(function* () {
    const { screen, ignoreCase } = yield* checkFields(options)
    const pattern = yield* compile(search, options, ignoreCase)
    if (screen === undefined) return { ...options, pattern, screen }
    const shown = yield* compile(search, yield* checkScreen(screen), ignoreCase)
    if ((shown === undefined) === (screen.test === undefined))
      return yield* Either.left(
        invalid("screen", "must have a pattern or a text, or else a test that runs in the session's process"),
      )
    return { ...options, pattern, screen: { ...screen, pattern: shown } }
  })

/** Fails as a wait with these options would. Use it before a spawn, so that a bad pattern starts nothing. */
export const checkWait = (options: WaitOptions): Effect.Effect<void, InvalidArgumentError | PatternError> =>
  Effect.asVoid(Effect.flatMap(Search.current, (search) => compileWait(search, options)))
