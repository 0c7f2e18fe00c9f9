import type { PlatformError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import {
  createScanner,
  getLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser"
import { decode, type Encoding } from "./encoding.js"

/** A JSON file could not be read, understood or saved. The message names the file, and the line and column if any. */
export class JsonFileError extends Data.TaggedError("JsonFileError")<{
  readonly path: string
  readonly message: string
}> {}

export interface JsonFile {
  readonly text: string
  readonly encoding: Encoding
  /** Absent if the file is, or if it holds only blanks and comments. */
  readonly root: Node | undefined
}

export const maxFileBytes = 1_048_576

const causes: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: "unexpected text; names and strings go in straight double quotes",
  PropertyNameExpected: "expected a name in double quotes",
  ValueExpected: "expected a value",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma before this",
  CloseBraceExpected: "expected a closing }",
  CloseBracketExpected: "expected a closing ]",
  EndOfFileExpected: "expected the end of the file",
  UnexpectedEndOfComment: "this comment has no closing */",
  UnexpectedEndOfString: "this string has no closing quote",
  UnexpectedEndOfNumber: "this number is unfinished",
  InvalidUnicode: "\\u needs four hex digits; write a backslash as \\\\",
  InvalidEscapeCharacter: "this string has an unknown escape; write a backslash as \\\\",
  InvalidCharacter: "this string has a control character; write a tab as \\t",
}

/** A place in a file, as editors count it. */
export const locate = (path: string, text: string, offset: number): string => {
  const lines = text.slice(0, offset).split(/\r\n?|\n/)
  return `${path}, line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`
}

/** The system's own words, such as `EACCES: permission denied`. */
export const systemCause = (error: PlatformError): string =>
  (error.description ?? error.message).replace(/, \w+ '.*$/s, "")

/** Far deeper than a person writes, and far short of what would overflow the stack of a parser or of `stringify`. */
const maxDepth = 1_000

/** Where a value is nested too deeply, and the names that lead to it. */
const findTooDeep = (text: string): { readonly offset: number; readonly field: string } | undefined => {
  const scanner = createScanner(text, true)
  let depth = 0
  while (depth <= maxDepth && scanner.getPosition() < text.length) {
    scanner.scan()
    const first = text.charAt(scanner.getTokenOffset())
    if (first === "[" || first === "{") depth++
    else if (first === "]" || first === "}") depth = Math.max(0, depth - 1)
  }
  if (depth <= maxDepth) return undefined
  const offset = scanner.getTokenOffset()
  const names = getLocation(text, offset).path.filter((key) => typeof key === "string")
  return { offset, field: names.slice(0, 2).join(".").slice(0, 200) || "this" }
}

export const parseJson = (text: string, errors: Array<ParseError> = []): Node | undefined =>
  parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })

export const openJsonFile = (path: string): Effect.Effect<JsonFile, JsonFileError, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const refuse = (cause: string, place = path) => new JsonFileError({ path, message: `${place}: ${cause}.` })
    const { type, size } = yield* fs.stat(path)
    if (type !== "File") return yield* refuse("this is not a regular file")
    if (size > maxFileBytes) return yield* refuse(`the file is larger than ${maxFileBytes} bytes`)
    const { text, encoding, invalidAt } = decode(yield* fs.readFile(path))
    if (invalidAt >= 0)
      return yield* refuse(
        "this character is not UTF-8, or UTF-16 after a byte order mark; save the file as UTF-8",
        locate(path, text, invalidAt),
      )
    const deep = findTooDeep(text)
    if (deep !== undefined) return yield* refuse(`${deep.field} is nested too deeply`, locate(path, text, deep.offset))
    const errors: Array<ParseError> = []
    const root = parseJson(text, errors)
    const [first] = errors
    if (first === undefined) return { text, encoding, root }
    return yield* refuse(
      causes[printParseErrorCode(first.error)] ?? "this is not JSON",
      locate(path, text, first.offset),
    )
  }).pipe(
    Effect.catchAll((error) => {
      if (error._tag === "JsonFileError") return error
      if (error._tag === "SystemError" && error.reason === "NotFound")
        return Effect.succeed({ text: "", encoding: null, root: undefined })
      return new JsonFileError({ path, message: `${path} could not be read: ${systemCause(error)}.` })
    }),
  )

/**
 * Reads JSON as people save it: UTF-8 with or without a BOM, UTF-16 with one, any line ends, comments and trailing
 * commas, up to 1 MiB. A file that is missing or empty gives `undefined`.
 */
export const readJsonFile = (path: string): Effect.Effect<unknown, JsonFileError, FileSystem> =>
  Effect.map(openJsonFile(path), ({ root }): unknown => root && getNodeValue(root))
