import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Stream from "effect/Stream"
import * as TestClock from "effect/TestClock"
import { cookedSession, settle } from "./rig.js"

const reading = { state: "reading", thread: 1, sleeps: 1 }

const following = Effect.gen(function* () {
  const { session, program } = yield* cookedSession()
  const told = []
  const follow = Effect.fork(Stream.runForEach(session.followState, ({ is }) => Effect.sync(() => told.push(is))))
  const timers = Effect.map(Effect.zipRight(settle, TestClock.sleeps()), ({ length }) => length)
  return { session, program, told, follow, timers }
})

it.scoped("has no timer for a session that nobody follows, or that has been waiting for a while", () =>
  Effect.gen(function* () {
    const { program, told, follow, timers } = yield* following
    program.reader = reading
    program.print("Name: ")
    expect(yield* timers).toBe(0)
    const follower = yield* follow
    yield* TestClock.adjust("1 minute")
    expect([told, yield* timers]).toEqual([["question"], 0])

    program.reader = { state: "busy" }
    program.print("\r\nThanks")
    yield* TestClock.adjust(200)
    expect([told, yield* timers]).toEqual([["question", "working"], 1])
    yield* Fiber.interrupt(follower)
    // The test clock lists a sleep that was interrupted until its time has come.
    yield* TestClock.adjust("1 hour")
    expect(yield* timers).toBe(0)
  }),
)

it.scoped("finds a read that begins in silence, and takes the typing of an answer for no work", () =>
  Effect.gen(function* () {
    const { session, program, told, follow } = yield* following
    program.reader = { state: "busy" }
    program.print("Sure? ")
    yield* follow
    yield* TestClock.adjust("3 minutes")
    program.reader = reading
    yield* TestClock.adjust("11 seconds")
    expect(told).toEqual(["working", "question"])

    program.reader = { state: "busy" }
    for (const key of "maybe") yield* Effect.zipRight(session.write(key), TestClock.adjust(200))
    expect(told).toEqual(["working", "question"])
    yield* session.write("\r")
    yield* TestClock.adjust(200)
    expect(told).toEqual(["working", "question", "working"])
  }),
)
