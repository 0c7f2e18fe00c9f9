import { expect, it } from "@effect/vitest"
import { Buffers, Utf8Decoder } from "@ptyard/core"
import { arbitraries } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import { rawSession, seed } from "./rig.js"

const isLow = (text, index) => /[\udc00-\udfff]/.test(text[index] ?? "")

it("agrees with a plain string, and never splits a pair", () => {
  const chunk = fc.tuple(arbitraries.text, fc.constantFrom(1, 1, 1, 200)).map(([text, times]) => text.repeat(times))
  const step = fc.record({
    chunk,
    keep: fc.nat(9_000),
    back: fc.nat(10_000),
    max: fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 9_000 })),
  })
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30 }), (steps) => {
      const buffer = Buffers.default.make()
      let [model, start] = ["", 0]
      for (const { chunk, keep, back, max } of steps) {
        buffer.append(chunk)
        model += chunk
        buffer.dropBefore(model.length - keep)
        start = Math.max(start, model.length - keep + (isLow(model, model.length - keep) ? 1 : 0))
        expect([buffer.start, buffer.end]).toEqual([start, model.length])

        const cursor = Math.max(0, model.length - back)
        const from = Math.max(start, cursor - (isLow(model, cursor) ? 1 : 0))
        let to = Math.min(model.length, from + max)
        if (isLow(model, to)) to += max === 1 ? 1 : -1
        expect(buffer.read(cursor, max)).toEqual({
          text: model.slice(from, to),
          cursor: to,
          dropped: Math.max(0, start - cursor),
        })
      }
    }),
    { seed, numRuns: 300 },
  )
})

it("decodes any chunking of any bytes as the whole would be", () => {
  const bytes = fc.oneof(arbitraries.outputBytes, fc.uint8Array({ min: 0x7e, maxLength: 30 }))
  fc.assert(
    fc.property(arbitraries.chunked(bytes), ({ whole, chunks }) => {
      const decoder = new Utf8Decoder()
      const text = chunks.map((chunk) => decoder.decode(chunk)).join("") + decoder.flush()
      expect(text).toBe(new TextDecoder("utf-8", { ignoreBOM: true }).decode(whole))
    }),
    { seed, numRuns: 500 },
  )
})

it.scoped("keeps a leading BOM, and ends an unfinished character as U+FFFD", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print(Uint8Array.of(0xef, 0xbb, 0xbf, 0x61, 0xff, 0xe2, 0x82))
    program.exit()
    yield* session.exit
    expect((yield* session.read()).text).toBe("\ufeffa\ufffd\ufffd")
  }),
)

it.scoped("says how much was dropped, and consumes nothing", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession({ maxOutput: 4 })
    program.print("0123456789")
    expect(yield* session.read({ cursor: 2 })).toEqual({ text: "6789", cursor: 10, dropped: 4 })
    expect(yield* session.read({ cursor: 7, maxLength: 2 })).toEqual({ text: "78", cursor: 9, dropped: 0 })
    expect(yield* session.read({ cursor: 99 })).toEqual({ text: "", cursor: 10, dropped: 0 })
  }),
)

it.scoped("puts an annotation in order with the output, and sends the program nothing", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print("a")
    yield* session.annotate("[note \ud800]")
    program.print("b")
    program.exit()
    yield* session.exit
    yield* session.annotate("!")
    expect([(yield* session.read()).text, program.input]).toEqual(["a[note \ufffd]b!", ""])
  }),
)
