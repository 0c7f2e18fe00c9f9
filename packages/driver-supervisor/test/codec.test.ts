import { Utf8Decoder } from "@ptyard/core"
import { arbitraries } from "@ptyard/testing"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { OutputLog } from "../src/daemon/OutputLog.js"
import { decodeArguments, encodeArguments } from "../src/helper/arguments.js"
import { FrameDecoder } from "../src/protocol/FrameDecoder.js"
import { encode, type Frame, type FrameType, frameRules, type Side, sizes } from "../src/protocol/frames.js"
import { decodeJson, Start } from "../src/protocol/messages.js"
import { ProtocolError } from "../src/protocol/ProtocolError.js"
import { decodeExit, encodeError, encodeExit } from "../src/protocol/payloads.js"
import { frame } from "./rig/StrictClient.js"

const seeded = { seed: 70, numRuns: 300 }

const decodeAll = (side: Side, chunks: ReadonlyArray<Uint8Array>) => {
  const decoder = new FrameDecoder(side)
  const results = chunks.map((chunk) => decoder.decode(Buffer.from(chunk)))
  return { frames: results.flatMap(({ frames }) => frames), error: results.at(-1)?.error }
}

const comparable = (frames: ReadonlyArray<Frame>) =>
  frames.map(({ type, payload }) => `${type} ${payload.toString("latin1")}`)

const cutAt = (bytes: Buffer, points: ReadonlyArray<number>) => {
  const ends = [...points.map((point) => point % (bytes.length + 1)), bytes.length].sort((a, b) => a - b)
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end))
}
const cuts = fc.array(fc.oneof(fc.nat(60), fc.nat()), { maxLength: 40 })

const framesTo = (side: Side) => {
  const types = Object.entries(frameRules).filter(([type, { to }]) => type !== "MORE" && (to === side || to === "both"))
  const one = fc.constantFrom(...types).chain(([type, { min, max, long }]) => {
    const most = long ? 2 * max + 1 : max
    const length = fc.oneof(fc.integer({ min, max: Math.min(most, 40) }), fc.constantFrom(min, max, most))
    return fc
      .tuple(length, fc.string({ minLength: 1 }))
      .map(([size, fill]) => ({ type: type as FrameType, payload: Buffer.alloc(size, fill) }))
  })
  return fc.array(one, { maxLength: 6 })
}
const conversation = fc
  .constantFrom<Side>("daemon", "client")
  .chain((side) => fc.tuple(fc.constant(side), framesTo(side)))
const bytesOf = (frames: ReadonlyArray<Frame>) =>
  Buffer.concat(frames.map(({ type, payload }) => encode(type, payload)))

describe("frames", () => {
  it("have the bytes of version 1", () => {
    expect(encode("INPUT", Buffer.from("ls")).toString("hex")).toBe("4f50545901020000000000026c73")
    expect(encode("STOP").toString("hex")).toBe("4f5054590107000000000000")
    expect(encodeExit({ exitCode: null, signal: "SIGKILL" }).toString("hex")).toBe("0200000009000000067369676e616c")
  })

  it("survive any chunking", () => {
    const property = fc.property(conversation, cuts, ([side, frames], points) => {
      const decoded = decodeAll(side, cutAt(bytesOf(frames), points))
      expect(decoded.error).toBeUndefined()
      expect(comparable(decoded.frames)).toEqual(comparable(frames))
    })
    fc.assert(property, seeded)
  })

  it("end in the same frames and the same typed error however damaged bytes are chunked", () => {
    const damage = fc.array(fc.tuple(fc.oneof(fc.nat(30), fc.nat()), fc.nat(255)), { minLength: 1, maxLength: 4 })
    let faults = 0
    const property = fc.property(
      conversation,
      fc.uint8Array(),
      damage,
      cuts,
      ([side, frames], noise, changes, points) => {
        const bytes = Buffer.concat([bytesOf(frames), noise])
        for (const [at, byte] of changes) bytes[at % (bytes.length || 1)] = byte
        const [whole, chunked] = [decodeAll(side, [bytes]), decodeAll(side, cutAt(bytes, points))]
        expect(comparable(chunked.frames)).toEqual(comparable(whole.frames))
        expect(chunked.error?.message).toBe(whole.error?.message)
        if (whole.error instanceof ProtocolError) faults++
      },
    )
    fc.assert(property, { ...seeded, numRuns: 1_000 })
    expect(faults).toBeGreaterThan(500)
  })

  it.each([
    ["a greeting from a login script", Buffer.from("Welcome to Debian"), /got "Welcome to D"/],
    ["another version", Buffer.from("OPTY\x02\x03\0\0\0\0\0\x01"), /version 2/],
    ["reserved bytes in use", Buffer.from("OPTY\x01\x03\0\x01\0\0\0\x01"), /must be zero/],
    ["an unknown type", frame(9), /type 9/],
    ["a frame for the other side", frame(2, "x"), /INPUT cannot be sent to a client/],
    ["empty output", frame(3), /1 to 32768 bytes, not 0/],
    ["too long a payload, by its header alone", frame(3, Buffer.alloc(32_769)).subarray(0, 12), /not 32769/],
    ["an ERROR that is not UTF-8", frame(5, Buffer.from([0xff])), /UTF-8/],
    ["data after MORE", Buffer.concat([frame(16, Buffer.alloc(71_680)), frame(3, "x")]), /cannot follow MORE/],
  ])("are refused for %s, and so is all that follows", (_, bytes, message) => {
    const { frames, error } = decodeAll("client", [bytes, frame(3, "later")])
    expect(frames).toEqual([])
    expect(error?.message).toMatch(message)
  })

  it("cannot make a message grow past its limit", () => {
    const decoder = new FrameDecoder("daemon")
    const more = frame(16, Buffer.alloc(sizes.payload))
    let taken = 0
    while (decoder.decode(more).error === undefined && taken <= sizes.message) taken += sizes.payload
    expect(taken).toBeLessThanOrEqual(sizes.message)
  })
})

describe("payloads", () => {
  const exit = (code: number, status: number, result: string, length = result.length) =>
    decodeExit(Buffer.from([code, 0, 0, 0, status, 0, 0, 0, length, ...Buffer.from(result)]))

  it("read each of systemd's ways to end", () => {
    expect(exit(1, 3, "exit-code")).toEqual({ exitCode: 3, signal: null })
    expect(exit(3, 11, "core-dump")).toEqual({ exitCode: null, signal: "SIGSEGV" })
    expect(exit(2, 15, "timeout")).toEqual({ exitCode: null, signal: "SIGTERM", timedOut: true })
  })

  it("never make up a status for an EXIT that has none, or whose lengths do not add up", () => {
    for (const outcome of [exit(0, 0, "resources"), exit(1, 0, "success", 6), exit(1, 0, "success", 8)])
      expect(outcome).toBeInstanceOf(ProtocolError)
  })

  it("fit any message into one valid ERROR", () => {
    for (const message of ["", "€".repeat(40_000), `x${"😀".repeat(40_000)}`])
      expect(decodeAll("client", [encode("ERROR", encodeError(message))])).toMatchObject({
        frames: [{ type: "ERROR" }],
        error: undefined,
      })
  })

  it("carry any words through the helper's arguments", () => {
    const text = fc.string({ unit: "binary" }).filter((word) => !word.includes("\0"))
    const call = fc.record({ runtimeSeconds: fc.nat(), command: text.filter(Boolean), args: fc.array(text) })
    fc.assert(
      fc.property(call, (given) => void expect(decodeArguments(encodeArguments(given))).toEqual({ ...given })),
      seeded,
    )
  })
})

describe("kept output", () => {
  it("starts on a character whose cursor it knows, whatever was appended, annotated and dropped", () => {
    const step = fc.oneof(
      fc
        .tuple(arbitraries.outputBytes, fc.constantFrom(1, 1, 700))
        .map(([bytes, times]) => Buffer.concat(Array(times).fill(bytes))),
      fc.constantFrom([0xe2], [0x82], [0xac], [0xf0, 0x9f]).map((bytes) => Buffer.from(bytes)),
      fc.constant("[é😀]"),
    )
    const decode = (bytes: ReadonlyArray<Uint8Array>) => {
      const decoder = new Utf8Decoder()
      return bytes.map((chunk) => decoder.decode(chunk)).join("") + decoder.flush()
    }
    const property = fc.property(fc.array(step, { maxLength: 12 }), fc.nat(), (steps, drop) => {
      const log = new OutputLog(5)
      for (const one of steps) typeof one === "string" ? log.annotate(one) : log.append(one)
      log.finish()
      const all = decode(log.from(0))
      expect(log.end).toEqual({
        offset: Buffer.concat(steps.map((one) => Buffer.from(one))).length,
        cursor: 5 + all.length,
      })
      log.dropBefore(drop % (log.end.offset + 1))
      expect(decode(log.from(0)) === all.slice(log.start.cursor - 5)).toBe(true)
    })
    fc.assert(property, { ...seeded, numRuns: 100 })
  })

  it("puts an annotation before a character that is still unfinished", () => {
    const log = new OutputLog(0)
    log.append(Buffer.from([0x61, 0xe2, 0x82]))
    log.annotate("!")
    log.append(Buffer.from([0xac]))
    expect(Buffer.concat(log.from(0)).toString()).toBe("a!€")
  })
})

it("refuses a deeply nested value by the name of its field", () => {
  const deep = "[".repeat(100_000) + "]".repeat(100_000)
  const payload = Buffer.from(`{"command":"sh","args":[],"cwd":"/","durable":{"host":${deep}}}`)
  expect(decodeJson("START", Start, payload)).toMatchObject({
    left: { message: "Invalid START: durable.host must be text." },
  })
})
