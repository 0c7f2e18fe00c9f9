import * as Effect from "effect/Effect"
import * as Encoding from "effect/Encoding"
import * as fc from "fast-check"
import * as arbitraries from "../../arbitraries.js"
import { joinBytes, toBytes } from "../../bytes.js"
import { behaviour, claim } from "../Case.js"
import { same, sameBytes } from "../expectations.js"
import { forAll } from "../property.js"
import * as step from "../steps/index.js"
import type { Trial } from "../Trial.js"

const everyByte = Array.from({ length: 256 }, (_, byte) => byte)

/** Every byte value, in an order that does not repeat. */
const noise = (length: number): Uint8Array => {
  let state = length
  return Uint8Array.from({ length }, () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0
    return state >>> 24
  })
}

const roundTrip = (trial: Trial, writes: ReadonlyArray<Uint8Array>) =>
  Effect.gen(function* () {
    const sent = joinBytes(writes)
    const program = yield* trial.prepare([step.raw], [step.copy(sent.length)])
    for (const bytes of writes) yield* program.type(bytes)
    yield* program.exit
    sameBytes("What came back", program.output.payload, sent)
  })

/** One piece of a generated program, with what it prints. */
const piece = fc.oneof(
  arbitraries.outputBytes.map((bytes) => ({ does: step.emit([...bytes]), prints: bytes })),
  fc.integer({ min: 1, max: 20_000 }).map((last) => ({ does: step.count(last), prints: step.counting(last) })),
  fc.integer({ min: 1, max: 10 }).map((ms) => ({ does: step.sleep(ms), prints: new Uint8Array() })),
)

export const bytes = behaviour("bytes", [
  claim("delivers all 256 byte values from the program", function* (trial) {
    const program = yield* trial.run([step.raw, step.emit(everyByte)])
    sameBytes("The output", program.output.bytes, Uint8Array.from(everyByte))
  }),

  claim("delivers all 256 byte values to the program", function* (trial) {
    const program = yield* trial.prepare([step.raw], [step.dump(256)])
    yield* program.type(Uint8Array.from(everyByte))
    same("What the program read", yield* program.fact("hex"), Encoding.encodeHex(Uint8Array.from(everyByte)))
  }),

  claim("carries a write there and back, at sizes around each buffer's edge", function* (trial) {
    for (const length of [1, 4_095, 4_096, 4_097, 32_768, 32_769, 65_537, 131_072])
      yield* roundTrip(trial, [noise(length)])
  }),

  claim("carries megabytes both ways at once", function* (trial) {
    yield* roundTrip(trial, [noise(3_000_000)])
  }),

  claim("sends only the part of an array that a write was given", function* (trial) {
    yield* roundTrip(trial, [noise(100).subarray(40, 50)])
  }),

  claim("delivers half a character at once, without waiting for the rest", function* (trial) {
    const program = yield* trial.prepare([step.raw], [step.emit([0xe2, 0x82]), step.awaitEnter, step.emit([0xac])])
    yield* program.see("two bytes of a character", () => program.output.payload.length >= 2)
    yield* program.type("\n")
    yield* program.exit
    sameBytes("The output", program.output.payload, toBytes("€"))
  }),

  claim("delivers exactly the output and the exit code of generated programs", function* (trial) {
    const programs = fc.record({ pieces: fc.array(piece, { maxLength: 6 }), code: fc.nat(255) })
    yield* forAll(programs, 15, ({ pieces, code }) =>
      Effect.gen(function* () {
        const program = yield* trial.run([step.raw, ...pieces.map(({ does }) => does), step.exit(code)])
        sameBytes("The output", program.output.bytes, joinBytes(pieces.map(({ prints }) => prints)))
        yield* program.exitsWith(code)
      }),
    )
  }),

  claim("delivers the same input however it is cut into writes", function* (trial) {
    const input = fc.integer({ min: 1, max: 10_000 }).chain((length) => arbitraries.chunks(noise(length)))
    yield* forAll(input, 15, (writes) => roundTrip(trial, writes))
  }),
])
