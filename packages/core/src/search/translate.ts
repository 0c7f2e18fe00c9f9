import { PatternError } from "../errors.js"

/** A `grep -E` pattern in RE2's syntax. */
export interface Translation {
  readonly source: string
  /** Its size once counted repeats are written out, which is what the cost of matching grows with. */
  readonly weight: number
  /** Texts of which every match holds one, if there are such. */
  readonly needs?: ReadonlyArray<string> | undefined
  /** The one character that it matches, if it is no more than that. */
  readonly character?: string
}

/** The texts that each alternative needs most tellingly: the longest run of plain characters, or what a group needs. */
const needsOf = (alternatives: ReadonlyArray<ReadonlyArray<Translation>>): Translation["needs"] => {
  const shortest = (texts: ReadonlyArray<string>) => Math.min(...texts.map(({ length }) => length))
  const best = alternatives.map((pieces) => {
    const runs = pieces.map(({ character }) => character ?? "\n").join("")
    const choices = [...runs.split("\n").map((run) => [run]), ...pieces.flatMap(({ needs }) => (needs ? [needs] : []))]
    return choices.reduce((one, other) => (shortest(other) > shortest(one) ? other : one))
  })
  return best.flat().includes("") ? undefined : best.flat()
}

/** `exact` needs a look-behind for `\<` and `\>`, which is slow. `loose` has `\b` for both, and so may match more. */
export type WordEdges = "exact" | "loose"

const maxRepeat = 1_000
const classEscapes = "dDwWsS"
const className = /^\[:(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit):\]/

const literal = (character: string): string => (/^[!-/:-@[-^`{-~]$/.test(character) ? `\\${character}` : character)

const syntax = (problem: string): PatternError =>
  new PatternError({
    reason: "Syntax",
    message: `The pattern has ${problem}. Put \\ before a character to match it as text.`,
  })

const unsupported = (feature: string, wayOut: string): PatternError =>
  new PatternError({ reason: "Unsupported", message: `Patterns do not support ${feature}: ${wayOut}.` })

const linearTime = "matching runs in linear time, so write the pattern without it"

class Translator {
  #rest: string
  readonly #wordEdges: WordEdges

  constructor(pattern: string, wordEdges: WordEdges) {
    this.#rest = pattern
    this.#wordEdges = wordEdges
  }

  /** Reads alternatives, up to the end of the pattern or, inside a group, its closing parenthesis. */
  alternatives(inGroup: boolean): Translation {
    let source = ""
    let weight = 0
    const alternatives: Array<Array<Translation>> = [[]]
    while (this.#rest !== "" && !(inGroup && this.#rest.startsWith(")"))) {
      // As for grep, a newline parts alternatives too.
      const piece = this.#take(/^[|\n]/) ? { source: "|", weight: 1 } : this.#repeated(this.#atom())
      source += piece.source
      weight += piece.weight
      if (piece.source === "|") alternatives.push([])
      else alternatives.at(-1)?.push(piece)
    }
    return { source, weight, needs: needsOf(alternatives) }
  }

  #take(start: RegExp): RegExpExecArray | null {
    const found = start.exec(this.#rest)
    if (found) this.#rest = this.#rest.slice(found[0].length)
    return found
  }

  #character(): string {
    return this.#take(/^./su)?.[0] ?? ""
  }

  #repeated(atom: Translation): Translation {
    const found = this.#take(/^(?:[*+?]|\{(?=[\d,])(\d*)(,?)(\d*)\})/)
    if (!found) return atom
    const [operator, least, comma, most] = found
    const times = Math.max(1, Number(least ?? 0), Number(most ?? 0))
    if (times > maxRepeat)
      throw new PatternError({
        reason: "TooComplex",
        message: `A repeat count is at most ${maxRepeat}. Use * or + instead.`,
      })
    if (most && Number(most) < Number(least))
      throw syntax(`the repeat ${operator}, whose bounds are the wrong way round`)
    const repeat = least === undefined ? operator : `{${Number(least)}${comma}${most && Number(most)}}`
    const needs = operator === "+" || Number(least) > 0 ? atom.needs : undefined
    // In a group of its own, since to RE2 `a+?` would be a lazy `a+`, and `a**` a mistake.
    return this.#repeated({ source: `(?:${atom.source})${repeat}`, weight: atom.weight * times + 1, needs })
  }

  #atom(): Translation {
    // grep reads a repeat with nothing before it as repeating nothing.
    if (/^[*+?]/.test(this.#rest)) return { source: "", weight: 0 }
    if (this.#take(/^\(\?i\)/)) return { source: "(?i)", weight: 0 }
    if (this.#take(/^\(/)) return this.#group()
    const character = this.#character()
    if (character === "[") return { source: this.#brackets(), weight: 1 }
    if (character === "\\") {
      const [punctuation] = /^[!-/:;=?@[-^`{-~]/.exec(this.#rest) ?? []
      return { source: this.#escape(), weight: 1, ...(punctuation && { character: punctuation }) }
    }
    return ".^$".includes(character)
      ? { source: character, weight: 1 }
      : { source: literal(character), weight: 1, character }
  }

  #group(): Translation {
    if (/^\?<?[=!]/.test(this.#rest)) throw unsupported("look-around", linearTime)
    if (!this.#take(/^\?:/) && this.#rest.startsWith("?"))
      throw unsupported("this kind of (?…) group", "use plain parentheses")
    const inner = this.alternatives(true)
    if (!this.#take(/^\)/)) throw syntax("a ( that is never closed")
    return { ...inner, source: `(?:${inner.source})` }
  }

  #escape(): string {
    const character = this.#character()
    const exact = this.#wordEdges === "exact"
    if (character === "") throw syntax("a \\ at its end")
    if (character === "<") return exact ? "\\b(?<!\\w)" : "\\b"
    if (character === ">") return exact ? "\\b(?<=\\w)" : "\\b"
    if (`${classEscapes}bB`.includes(character)) return `\\${character}`
    if (/[1-9k]/.test(character)) throw unsupported("a back-reference", linearTime)
    if (/[A-Za-z0]/.test(character))
      throw unsupported(
        `\\${character}`,
        "lines are clean text, one at a time, and the escapes are \\d, \\w, \\s, \\b, \\< and \\>",
      )
    return literal(character)
  }

  #brackets(): string {
    if (/^:[a-z]+:\]/.test(this.#rest))
      throw unsupported("a class name outside brackets", "write [[:digit:]], not [:digit:]")
    let source = this.#take(/^\^/) ? "[^" : "["
    for (let first = true; first || !this.#take(/^\]/); first = false) {
      if (this.#rest === "") throw syntax("a [ that is never closed")
      source += this.#bracketItem()
    }
    return `${source}]`
  }

  /** As in POSIX, a backslash in brackets is itself, though not before the letter of a class. */
  #bracketItem(): string {
    const named = this.#take(className) ?? this.#take(new RegExp(`^\\\\[${classEscapes}]`))
    if (named) return named[0]
    if (/^\[[:.=]/.test(this.#rest))
      throw unsupported("this class in brackets", "use one such as [:alpha:], or list its characters")
    const from = this.#character()
    if (!this.#take(/^-(?!\]|$)/)) return literal(from)
    const to = this.#character()
    if ((to.codePointAt(0) ?? 0) < (from.codePointAt(0) ?? 0))
      throw syntax(`the range ${from}-${to}, which runs backwards`)
    return `${literal(from)}-${literal(to)}`
  }
}

/** Throws a `PatternError`. */
export const translate = (pattern: string, wordEdges: WordEdges): Translation =>
  new Translator(pattern, wordEdges).alternatives(false)
