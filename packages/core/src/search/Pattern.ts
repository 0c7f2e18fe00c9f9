import * as Either from "effect/Either"
import { RE2JS } from "re2js"
import { PatternError } from "../errors.js"
import { limits } from "../limits.js"
import { translate } from "./translate.js"

/** Where a match starts and ends in its line, in UTF-16 units. */
export interface Span {
  readonly start: number
  readonly end: number
}

/** A compiled pattern. No call may take long on a line of up to `maxLine` units. */
export interface Pattern {
  readonly maxLine: number
  /** False only if no line of this text can match. */
  mayMatch(lines: string): boolean
  test(line: string): boolean
  /** The first match that ends after column `after`; with 0, the first of all. */
  find(line: string, after: number): Span | undefined
}

/** Matching takes at worst a line's length times the pattern's weight in steps. This many fit in about 40 ms. */
const stepsPerLine = 800_000

/** A heavier pattern could not test even one row of the widest screen. */
const maxWeight = stepsPerLine / limits.size

/** Words, or words with `|` between them. Nothing in them repeats, so the native engine cannot backtrack far. */
const words = /^(?:[^\\.[\]()*+?{}|^$\n]|\\[\\.[\]()*+?{}|^$])+(?:\|(?:[^\\.[\]()*+?{}|^$\n]|\\[\\.[\]()*+?{}|^$])+)*$/

const wordsPattern = (pattern: string, ignoreCase: boolean): Pattern => {
  const native = new RegExp(pattern, ignoreCase ? "giu" : "gu")
  const from = (index: number, text: string): RegExpExecArray | null => {
    native.lastIndex = index
    return native.exec(text)
  }
  const test = (text: string): boolean => from(0, text) !== null
  return {
    maxLine: limits.line,
    mayMatch: test,
    test,
    find: (line, after) => {
      let found = from(Math.max(0, after - pattern.length), line)
      while (found !== null && native.lastIndex <= after)
        found = from(found.index + ((found[0].codePointAt(0) ?? 0) > 0xffff ? 2 : 1), line)
      return found === null ? undefined : { start: found.index, end: native.lastIndex }
    },
  }
}

const linearPattern = (pattern: string, ignoreCase: boolean): Pattern => {
  const loose = translate(pattern, "loose")
  const exact = translate(pattern, "exact")
  if (loose.weight > maxWeight)
    throw new PatternError({
      reason: "TooComplex",
      message: "The pattern is too large once its repeats are written out. Use smaller counts, or * or +.",
    })
  const flags = ignoreCase ? RE2JS.CASE_INSENSITIVE : 0
  const quick = RE2JS.compile(loose.source, flags)
  const precise = exact.source === loose.source ? quick : RE2JS.compile(exact.source, flags | RE2JS.LOOKBEHINDS)
  // `Found [0-9]+ errors` matches only where " errors" does, which the native engine finds far sooner.
  const needed = loose.needs?.map((text) => text.replace(/[\\.[\]()*+?{}|^$]/g, "\\$&")).join("|")
  const mayMatch =
    needed === undefined ? (): boolean => true : wordsPattern(needed, ignoreCase || pattern.includes("(?i)")).mayMatch
  return {
    maxLine: Math.floor(stepsPerLine / Math.max(1, loose.weight)),
    mayMatch,
    test: (line) => mayMatch(line) && quick.test(line) && (precise === quick || precise.test(line)),
    find: (line, after) => {
      const matcher = precise.matcher(line)
      // Each attempt may read the whole line, so there are few: the first match, one that follows it, one all new.
      for (let attempt = 0; attempt < 3; attempt++) {
        if (!(attempt < 2 ? matcher.find() : after <= line.length && matcher.find(after))) return undefined
        if (after === 0 || matcher.end() > after) return { start: matcher.start(), end: matcher.end() }
      }
      return undefined
    },
  }
}

export const compile = (pattern: string, ignoreCase: boolean): Either.Either<Pattern, PatternError> => {
  if (pattern.length > limits.pattern)
    return Either.left(
      new PatternError({
        reason: "TooLong",
        message: `A pattern is at most ${limits.pattern} characters. Shorten it.`,
      }),
    )
  return Either.try({
    try: () => (words.test(pattern) ? wordsPattern : linearPattern)(pattern, ignoreCase),
    catch: (error) =>
      error instanceof PatternError
        ? error
        : new PatternError({
            reason: "Syntax",
            message: `The pattern cannot be used (${String(error)}). Simplify it.`,
          }),
  })
}
