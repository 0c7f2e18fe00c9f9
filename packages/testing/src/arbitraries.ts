import type { Size } from "@ptyard/core"
import * as fc from "fast-check"
import { joinBytes, toBytes } from "./bytes.js"

const from = (characters: string): fc.Arbitrary<string> => fc.constantFrom(...characters)
const joined = (part: fc.Arbitrary<string>, maxLength: number): fc.Arbitrary<string> =>
  fc.array(part, { maxLength, size: "max" }).map((parts) => parts.join(""))

const character = fc.oneof(
  { weight: 12, arbitrary: from("abcxyzABC0123456789 .,-_/[]$>") },
  { weight: 2, arbitrary: from("éßñЖ€─") },
  { weight: 2, arbitrary: from("漢字かな한") },
  { weight: 1, arbitrary: from("😀🚀𝄞") },
  { weight: 1, arbitrary: fc.constantFrom("e\u0301", "👩\u200d💻", "\ufeff") },
)

/** Printable text with no control character: ASCII, accents, wide characters, surrogate pairs and combining marks. */
export const text: fc.Arbitrary<string> = joined(character, 40)

const count = fc.oneof(fc.constant(""), fc.nat(12).map(String))

/** One whole escape sequence: a colour, a movement, an erasure, a mode or a title. Never a query. */
export const escapeSequence: fc.Arbitrary<string> = fc.oneof(
  fc.constantFrom("0", "1", "7", "31", "1;42", "38;5;208", "38;2;1;2;3").map((style) => `\x1b[${style}m`),
  fc.tuple(count, from("ABCDGLMPSTX@b")).map(([times, verb]) => `\x1b[${times}${verb}`),
  fc.tuple(count, count, from("Hr")).map(([first, second, verb]) => `\x1b[${first};${second}${verb}`),
  fc.tuple(fc.constantFrom("", "1", "2", "3"), from("JK")).map(([part, verb]) => `\x1b[${part}${verb}`),
  fc.tuple(fc.constantFrom(1, 7, 25, 1049, 2004), from("hl")).map(([mode, verb]) => `\x1b[?${mode}${verb}`),
  fc.tuple(text, fc.constantFrom("\x07", "\x1b\\")).map(([title, end]) => `\x1b]0;${title}${end}`),
  from("78DMc").map((verb) => `\x1b${verb}`),
)

/** What a program might draw: text, line endings, tabs, backspaces and escape sequences. */
export const output: fc.Arbitrary<string> = joined(
  fc.oneof(
    { weight: 5, arbitrary: text },
    { weight: 4, arbitrary: fc.constant("\r\n") },
    { weight: 1, arbitrary: from("\r\n\t\b\x07") },
    { weight: 2, arbitrary: escapeSequence },
  ),
  60,
)

/** `output` as UTF-8, with stray bytes and broken characters among it. */
export const outputBytes: fc.Arbitrary<Uint8Array> = fc
  .array(fc.oneof(output.map(toBytes), fc.uint8Array({ min: 0x80, maxLength: 4 })), { maxLength: 4 })
  .map(joinBytes)

/** The same bytes, cut into non-empty chunks at any places: inside a character or an escape sequence too. */
export const chunks = (data: string | Uint8Array): fc.Arbitrary<Array<Uint8Array>> => {
  const bytes = toBytes(data)
  return fc.array(fc.nat(bytes.length), { maxLength: Math.min(bytes.length, 64), size: "max" }).map((places) => {
    const cuts = [...new Set([0, ...places, bytes.length])].sort((a, b) => a - b)
    return cuts.slice(1).map((end, index) => bytes.slice(cuts[index], end))
  })
}

/** Any value of `data`, whole and in `chunks`. */
export const chunked = <Data extends string | Uint8Array>(
  data: fc.Arbitrary<Data>,
): fc.Arbitrary<{ whole: Data; chunks: Array<Uint8Array> }> =>
  data.chain((whole) => chunks(whole).map((parts) => ({ whole, chunks: parts })))

/** A terminal's size, small enough that output wraps and scrolls. */
export const size: fc.Arbitrary<Size> = fc.record(
  { cols: fc.integer({ min: 2, max: 100 }), rows: fc.integer({ min: 1, max: 30 }) },
  { noNullPrototype: true },
)
