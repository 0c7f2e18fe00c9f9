import { arbitraries } from "@ptyard/testing"
import * as fc from "fast-check"
import { expect, it } from "vitest"

const seeded = { seed: 1, numRuns: 200 }

const isUtf8 = (bytes) => Buffer.from(Buffer.from(bytes).toString()).equals(bytes)

it("cuts bytes into non-empty chunks that join into the whole", () => {
  fc.assert(
    fc.property(arbitraries.chunked(fc.oneof(arbitraries.output, arbitraries.outputBytes)), ({ whole, chunks }) => {
      expect(Buffer.concat(chunks)).toEqual(Buffer.from(whole))
      expect(chunks.filter(({ length }) => length === 0)).toEqual([])
    }),
    seeded,
  )
})

it("cuts inside characters", () => {
  expect(fc.sample(arbitraries.chunks("€😀"), seeded).flat().every(isUtf8)).toBe(false)
})

it("makes well-formed text with no control character, but with wide characters and pairs", () => {
  const texts = fc.sample(arbitraries.text, seeded)
  expect(texts.filter((text) => /[\p{Cc}\p{Cs}]/u.test(text))).toEqual([])
  for (const kind of [/\p{Script=Han}/u, /[\u{10000}-\u{10ffff}]/u, /\p{Mn}/u]) expect(texts.join("")).toMatch(kind)
})

it("makes output with escape sequences, and bytes both valid and not", () => {
  for (const kind of [/\x1b\[[\d;]+m/, /\x1b\[\?1049h/, /\x1b\]0;/, /\r\n/])
    expect(fc.sample(arbitraries.output, seeded).join("")).toMatch(kind)
  expect(new Set(fc.sample(arbitraries.outputBytes, seeded).map(isUtf8))).toEqual(new Set([true, false]))
})
