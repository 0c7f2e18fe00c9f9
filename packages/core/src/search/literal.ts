// Other ways to say a pattern, turned into the one syntax that `Search` compiles.
import * as Either from "effect/Either"
import { PatternError } from "../errors.js"

export const patternOfText = (text: string): string => text.replace(/[\\.[\]()*+?{}|^$]/g, "\\$&")

/** An escape, a list in brackets, or a lazy repeat: the pieces that JavaScript reads differently from `grep -E`. */
const differing = /\\.|\[(?:\\.|[^\]\\])*\]|[*+?}]\?/gs

/** For `grep -E`, a backslash in brackets is itself, and `]`, `^` and `-` are told by their place. */
const listOf = (brackets: string): string => {
  const negation = brackets.startsWith("[^") ? "^" : ""
  const placed = new Set<string>()
  const rest = brackets.slice(1 + negation.length, -1).replace(/\\([^dDwWsS])/gs, (_, character: string) => {
    if (/[A-Za-z0-9]/.test(character)) throw new RangeError(`\\${character}`)
    if (!"]^-".includes(character)) return character === "\\" ? "\\\\" : character
    placed.add(character)
    return ""
  })
  const only = (character: string): string => (placed.has(character) ? character : "")
  const list = only("]") + rest + only("^") + only("-")
  return list === "^" && negation === "" ? "\\^" : `[${negation}${list}]`
}

/** The pattern that matches the same lines as a `RegExp`. What the syntax lacks is refused when it is compiled. */
export const patternOfRegExp = ({ source }: RegExp): Either.Either<string, PatternError> =>
  Either.try({
    try: () =>
      source.replace(differing, (piece) => {
        if (piece.startsWith("[")) return listOf(piece)
        return piece.startsWith("\\") ? piece.replace(/^\\([<>])/, "$1") : piece.slice(0, 1)
      }),
    catch: (error) =>
      new PatternError({
        reason: "Unsupported",
        message: `Patterns do not support ${(error as Error).message} in brackets: write the character itself.`,
      }),
  })
