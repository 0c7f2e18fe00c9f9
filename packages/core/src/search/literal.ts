// Other ways to say a pattern, turned into the one syntax that `Search` compiles.
import * as Either from "effect/Either"
import { PatternError } from "../errors.js"

/** The pattern that matches just this text. */
export const patternOfText = (text: string): string => text.replace(/[\\.[\]()*+?{}|^$]/g, "\\$&")

/** An escape, a list in brackets, or a lazy repeat: the pieces that JavaScript reads differently from `grep -E`. */
const differing = /\\.|\[(?:\\.|[^\]\\])*\]|(?:[*+?]|\{\d+,?\d*\})\?/gs

/** In a `RegExp`'s brackets: a character or a class such as `\d`, and perhaps a dash and another. */
const listItem = /(\\?.)(?:-(\\?.))?/gsu

const isClass = (written: string): boolean => /^\\[dDwWsS]$/.test(written)

/** In brackets `grep -E` has no escapes. It takes these as text when `]` is first, and the others last in this order. */
const placed = "][\\^-"

const codeOf = (written: string): number => {
  if (/^\\[A-Za-z0-9]/.test(written)) throw new RangeError(written)
  return written.replace(/^\\/, "").codePointAt(0) ?? 0
}

/** A `RegExp`'s list in brackets, as `grep -E` writes it. */
const listOf = (brackets: string): string => {
  if (brackets === "[^]") return "."
  if (brackets === "[]") throw new RangeError("an empty list")
  const negation = brackets.startsWith("[^") ? "^" : ""
  const toPlace = new Set<string>()
  const setAside = (code: number): boolean => {
    const character = String.fromCodePoint(code)
    if (placed.includes(character)) toPlace.add(character)
    return placed.includes(character)
  }
  const range = (first: string, last = first): string => {
    if (isClass(first)) return first
    let [from, to] = [codeOf(first), codeOf(last)]
    while (from <= to && setAside(from)) from++
    while (from <= to && setAside(to)) to--
    if (from > to) return ""
    return from === to ? String.fromCodePoint(from) : `${String.fromCodePoint(from)}-${String.fromCodePoint(to)}`
  }
  const others = brackets.slice(1 + negation.length, -1).replace(listItem, (_, first: string, last?: string) =>
    // Beside a class, a dash is itself.
    last !== undefined && (isClass(first) || isClass(last))
      ? range(first) + range("-") + range(last)
      : range(first, last),
  )
  const [closing, ...last] = Array.from(placed, (character) => (toPlace.has(character) ? character : ""))
  const list = closing + others + last.join("")
  // A `^` that came first would negate the list.
  if (negation === "" && list.startsWith("^")) return list === "^" ? "\\^" : "[-^]"
  return `[${negation}${list}]`
}

/** The pattern that matches the same lines as a `RegExp`. What the syntax lacks is refused when it is compiled. */
export const patternOfRegExp = ({ source }: RegExp): Either.Either<string, PatternError> =>
  Either.try({
    try: () =>
      source.replace(differing, (piece) => {
        if (piece.startsWith("[")) return listOf(piece)
        return piece.startsWith("\\") ? piece.replace(/^\\([<>])/, "$1") : piece.slice(0, -1)
      }),
    catch: (error) =>
      new PatternError({
        reason: "Unsupported",
        message: `Patterns do not support ${(error as Error).message} in brackets: write the character itself.`,
      }),
  })
