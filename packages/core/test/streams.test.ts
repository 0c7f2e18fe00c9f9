import { expect, it } from "@effect/vitest"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as TestClock from "effect/TestClock"
import { rawSession, registry, settle } from "./rig.js"

const collect = (stream) => Effect.map(Stream.runCollect(stream), Chunk.toArray)

/** A subscriber that has taken the session's first character, and takes more only when asked. */
const subscribe = (session, mode) =>
  Effect.gen(function* () {
    const scope = yield* Scope.fork(yield* Effect.scope, { _tag: "Sequential" })
    const pull = yield* Scope.extend(Stream.toPull(session.stream({ mode })), scope)
    yield* pull
    return { take: Effect.map(pull, Chunk.unsafeHead), close: Scope.close(scope, Exit.void) }
  })

const paced = Effect.tap(rawSession({ maxOutput: 100, screen: "off" }), ({ program }) => program.print("."))

it.scoped("replays and goes on live with no gap or repeat, and ends at exit", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print("old ")
    const reading = yield* Effect.fork(collect(session.stream({ cursor: 1 })))
    yield* settle
    program.print("new")
    program.exit()
    expect(yield* Fiber.join(reading)).toEqual([
      { text: "ld ", cursor: 4, dropped: 0 },
      { text: "new", cursor: 7, dropped: 0 },
    ])
  }),
)

it.scoped("pauses the program while a lossless stream is half a buffer behind, and no longer than it lasts", () =>
  Effect.gen(function* () {
    const { session, program } = yield* paced
    const reader = yield* subscribe(session, "lossless")
    program.print("x".repeat(49))
    expect(program.paused).toBe(false)
    program.print("x")
    expect(program.paused).toBe(true)
    yield* reader.take
    expect(program.paused).toBe(false)
    program.print("x".repeat(60))
    expect(program.paused).toBe(true)
    yield* reader.close
    expect(program.paused).toBe(false)
  }),
)

it.scoped("keeps for a lossless stream what arrives before a pause takes effect", () =>
  Effect.gen(function* () {
    const { session, program } = yield* paced
    const reader = yield* subscribe(session, "lossless")
    program.print("x".repeat(5_000))
    expect(yield* reader.take).toEqual({ text: "x".repeat(5_000), cursor: 5_001, dropped: 0 })
    expect((yield* session.read()).text).toHaveLength(100)
  }),
)

it.scoped("lets the fastest shared stream set the pace, and tells a slower one what it missed", () =>
  Effect.gen(function* () {
    const { session, program } = yield* paced
    const [fast, slow] = [yield* subscribe(session, "shared"), yield* subscribe(session, "shared")]
    for (let round = 0; round < 3; round++) {
      program.print("x".repeat(60))
      expect(program.paused).toBe(true)
      yield* fast.take
      expect(program.paused).toBe(false)
    }
    expect(yield* slow.take).toMatchObject({ cursor: 181, dropped: 80 })
  }),
)

it.scoped("never pauses for a lossy stream", () =>
  Effect.gen(function* () {
    const { session, program } = yield* paced
    const reader = yield* subscribe(session, "lossy")
    program.print("x".repeat(300))
    expect([program.paused, (yield* reader.take).dropped]).toEqual([false, 200])
  }),
)

it.scoped("sends sparse output at once, gathers a flood, and flushes at exit", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    const pieces = []
    const stream = session.stream({ gather: { ms: 16, after: 3 } })
    const reading = yield* Effect.fork(Stream.runForEach(stream, ({ text }) => Effect.sync(() => pieces.push(text))))
    const print = (...all) =>
      Effect.forEach(all, (text) =>
        Effect.andThen(
          Effect.sync(() => program.print(text)),
          settle,
        ),
      )
    yield* print("a", "bc", "d", "e")
    expect(pieces).toEqual(["a", "bc"])
    yield* TestClock.adjust(16)
    expect(pieces).toEqual(["a", "bc", "de"])
    yield* print("f", "g", "h")
    program.exit()
    yield* Fiber.join(reading)
    expect(pieces).toEqual(["a", "bc", "de", "f", "gh"])
  }),
)

it.scoped("taps the exact bytes from the first, and pauses the program until they are read", () =>
  Effect.gen(function* () {
    const bytes = Uint8Array.from({ length: 400_000 }, (_, index) => index % 256)
    const { start } = yield* registry(
      { screen: "off" },
      { raw: true, programs: { app: (program) => program.write(bytes) } },
    )
    const { session, program } = yield* start({ tap: true })
    yield* program.until(() => program.paused)
    expect(Buffer.concat(yield* collect(session.bytes)).equals(bytes)).toBe(true)
  }),
)

it.scopedLive("follows every line of a flood, however little history keeps", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession({ maxOutput: 100 })
    const lines = Array.from({ length: 100_000 }, (_, index) => `line ${index + 1}`)
    program.print(`\x1b[${24}B\r\n`)
    const pull = yield* Stream.toPull(session.followLines)
    yield* pull
    yield* Effect.fork(Effect.map(program.write(lines.join("\r\n")), () => program.exit()))
    const followed = yield* collect(Stream.repeatEffectChunkOption(pull))
    expect(followed.slice(23).map(({ text }) => text)).toEqual(lines)
    expect(followed.at(-1).number).toBe(100_024)
  }),
)

it.scoped("gives output and resizes as asciicast, and never input", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print("before")
    const recording = yield* Effect.fork(collect(session.asciicast))
    yield* TestClock.adjust(1_500)
    yield* session.write("typed")
    yield* session.resize({ cols: 10, rows: 5 })
    program.print("after\n")
    program.exit()
    expect((yield* Fiber.join(recording)).map((line) => JSON.parse(line))).toEqual([
      { version: 2, width: 80, height: 24, timestamp: 0, title: "app", env: { TERM: "xterm-256color" } },
      [0, "o", "before"],
      [1.5, "r", "10x5"],
      [1.5, "o", "after\n"],
    ])
  }),
)
