import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type { InvalidArgumentError, PatternError } from "../errors.js"
import { limits } from "../limits.js"
import type { Pattern } from "../search/Pattern.js"
import { Search } from "../search/Search.js"
import { providedOrDefault } from "../service.js"
import { checkOptions, expecting, flag, oneOf, text, wholeNumber } from "../validate.js"
import type { WaitOptions } from "./WaitOptions.js"

const maxMs = limits.timeoutSeconds * 1_000

const checkFields = checkOptions<WaitOptions>({
  pattern: text(),
  ignoreCase: flag,
  until: oneOf("input", "idle", "exit"),
  idleMs: wholeNumber(1, maxMs),
  timeoutMs: expecting(
    `a number from 0 to ${maxMs}, or Infinity`,
    Schema.Number.pipe(Schema.filter((ms) => ms === Infinity || (ms >= 0 && ms <= maxMs))),
  ),
  from: Schema.Struct({ line: wholeNumber(0), column: wholeNumber(0) }),
  unseen: flag,
  maxLength: wholeNumber(1, limits.pageText),
})

/** Checks a wait's options, and compiles its pattern if it has one. */
export const compileWait = (
  search: Search["Type"],
  options: WaitOptions,
): Either.Either<Pattern | undefined, InvalidArgumentError | PatternError> =>
  Either.flatMap(checkFields(options), ({ pattern, ignoreCase = false }) =>
    pattern === undefined ? Either.right(undefined) : search.compile(pattern, ignoreCase),
  )

/** Fails as a wait with these options would. Use it before a spawn, so that a bad pattern starts nothing. */
export const checkWait = (options: WaitOptions): Effect.Effect<void, InvalidArgumentError | PatternError> =>
  Effect.asVoid(Effect.flatMap(providedOrDefault(Search), (search) => compileWait(search, options)))
