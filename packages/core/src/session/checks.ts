import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { signals } from "../driver/signals.js"
import type { InvalidArgumentError } from "../errors.js"
import { limits } from "../limits.js"
import type { PageOptions } from "../lines/Line.js"
import type { ReadOptions, StreamOptions } from "../output/Output.js"
import type { FindOptions } from "../screen/find.js"
import type { SnapshotOptions } from "../screen/Snapshot.js"
import { patternOfText } from "../search/literal.js"
import type { SearchOptions } from "../search/SearchOptions.js"
import { checkOptions, checkValue, expecting, flag, invalid, oneOf, text, wholeNumber } from "../validate.js"

const readFields = { cursor: wholeNumber(0), maxLength: wholeNumber(1) }

export const checkRead = checkOptions<ReadOptions>(readFields)

export const checkStream = checkOptions<StreamOptions>({
  ...readFields,
  mode: oneOf("lossless", "shared", "lossy"),
  gather: Schema.Struct({ ms: wholeNumber(1, 60_000), after: Schema.optional(wholeNumber(1)) }),
})

const pageFields = { offset: wholeNumber(Number.MIN_SAFE_INTEGER), limit: wholeNumber(1, limits.pageLines) }

export const checkPage = checkOptions<PageOptions>(pageFields)

const checkSearchFields = checkOptions<SearchOptions>({
  ...pageFields,
  pattern: text(),
  ignoreCase: flag,
  context: wholeNumber(0, limits.contextLines),
})

export const checkSearch = (options: SearchOptions): Either.Either<SearchOptions, InvalidArgumentError> =>
  Either.filterOrLeft(
    checkSearchFields(options),
    ({ pattern }) => pattern !== undefined,
    () => invalid("pattern", "is required"),
  )

const checkFindFields = checkOptions<FindOptions>({ text: text(limits.pattern / 2), pattern: text(), ignoreCase: flag })

/** Gives what is to be found as a pattern. */
export const checkFind = (options: FindOptions): Either.Either<string, InvalidArgumentError> =>
  Either.flatMap(checkFindFields(options), ({ text, pattern }) => {
    if (text === undefined) return Either.fromNullable(pattern, () => invalid("text", "or pattern is required"))
    if (pattern !== undefined) return Either.left(invalid("pattern", "cannot be given with text. Give one of them"))
    return /^[^\r\n]+$/.test(text)
      ? Either.right(patternOfText(text))
      : Either.left(invalid("text", "must be one line, and not empty: each row is searched by itself"))
  })

export const checkSnapshot = checkOptions<SnapshotOptions>({
  scrollback: wholeNumber(0, limits.pageLines),
  answerQueries: flag,
})

export const checkTitle = checkValue("title", text(limits.label))

export const checkAnnotation = checkValue("text", text(limits.line))

export const checkSignal = checkValue("signal", expecting("the name of a signal, such as SIGINT", oneOf(...signals)))
