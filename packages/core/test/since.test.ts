import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/TestClock"
import { Bookmark } from "../src/screen/Bookmark.js"
import { Moments } from "../src/screen/Moments.js"
import { begin, look, rawSession } from "./rig.js"

/** A watcher that gave one verdict at 1 s. The file is saved at 2 s, and it is now 3 s. */
const watcher = (first = "Found 0 errors\r\n") =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    yield* TestClock.setTime(1_000)
    program.print(first)
    yield* TestClock.setTime(3_000)
    return { session, program }
  })

const since = 2_000
const pattern = "Found [0-9]+ error"
const alternate = "\x1b[?1049h"

describe("since", () => {
  it.scoped.each([
    ["below the last", "Found 0 errors\r\n", "Found 1 error\r\n"],
    ["on a cleared screen", "Found 0 errors\r\n", "\x1b[2J\x1b[3J\x1b[HFound 1 error\r\n"],
    ["after a reset", "Found 0 errors\r\n", "\x1bcFound 1 error\r\n"],
    ["over the last", "Found 0 errors\r\nhelp\r\n", "\x1b[2A\x1b[JFound 1 error\r\n"],
    ["above an old one", "\r\nFound 0 errors\r\n", "\x1b7\x1b[HFound 1 error\x1b8"],
    ["after a flood", `${"Found 0 errors\r\n".repeat(9_000)}`, `${"log\r\n".repeat(9_000)}Found 1 error\r\n`],
    ["on the alternate screen", `${alternate}Found 0 errors\r\n`, "Found 1 error\r\n"],
  ])("takes only the verdict that follows the time, printed %s", ([_, first, second]) =>
    Effect.gen(function* () {
      for (const options of [{ pattern }, { screen: { pattern } }]) {
        const { session, program } = yield* watcher(first)
        const early = yield* begin(session.wait({ ...options, since }))
        expect(yield* early.isPending).toBe(true)
        program.print(second)
        expect(yield* early.result).toMatchObject({ match: "Found 1 error" })
        yield* TestClock.setTime(4_000)
        expect(yield* session.wait({ ...options, since })).toMatchObject({ match: "Found 1 error", matchAgeMs: 1_000 })
        expect((yield* look(session, { ...options, since: 3_500 })).reason).toBe("timeout")
      }
    }),
  )

  it.scoped("leaves the earlier lines out, and counts those that nobody was given", () =>
    Effect.gen(function* () {
      const { session, program } = yield* watcher("one\r\nFound 0 errors\r\n")
      program.print("Found 1 error\r\n")
      const result = yield* session.wait({ pattern, since, unseen: true })
      expect(result).toMatchObject({ text: "Found 1 error", passedOver: 2 })
    }),
  )

  it.scoped.each([
    ["had begun", "File change detected\r\n", true],
    ["had ended", "File change detected\r\nFound 2 errors\r\nWatching\r\n", undefined],
  ])("says whether the verdict may be that of an earlier run, which %s", ([_, earlier, mayBeStale]) =>
    Effect.gen(function* () {
      const { session, program } = yield* watcher()
      program.print(earlier)
      yield* TestClock.setTime(5_000)
      program.print("Found 1 error\r\n")
      const result = yield* session.wait({ pattern, since: 4_000 })
      expect([result.match, result.mayBeStale]).toEqual(["Found 1 error", mayBeStale])
    }),
  )

  it.scoped("takes no silence for an answer until something has been printed", () =>
    Effect.gen(function* () {
      const { session, program } = yield* watcher()
      const wait = yield* begin(session.wait({ until: "idle", idleMs: 100, since }))
      yield* TestClock.adjust(5_000)
      expect(yield* wait.isPending).toBe(true)
      program.print("done\r\n")
      yield* TestClock.adjust(300)
      expect(yield* wait.result).toMatchObject({ reason: "idle", text: "done" })
    }),
  )

  it("tells two saves apart after a spinner has turned for minutes", () => {
    const moments = new Moments()
    const print = (at: number, line: number) =>
      moments.isDue(at, 10) && moments.begin(at, new Bookmark({ line, column: 0 }), 0, [])
    print(1_000, 0)
    print(3_000, 1)
    for (let turn = 1; turn < 2_000; turn++) print(3_000 + 80 * turn, 2)
    expect(moments.rewind(new Bookmark({ line: 3, column: 0 }), since).firstLine).toBe(1)
  })

  it.scoped("does not count what was read just before a save, whose file's clock lags", () =>
    Effect.gen(function* () {
      const { session, program } = yield* watcher()
      program.print("Found 2 errors\r\n")
      yield* session.wait({ pattern: "2 errors" })
      expect((yield* look(session, { pattern, since: 2_997 })).reason).toBe("timeout")
    }),
  )

  it.scoped("is refused with from, and in the future", () =>
    Effect.gen(function* () {
      const { session } = yield* watcher()
      for (const options of [{ since, from: "program" }, { since: 60_000 }, { since: "now" }])
        expect(yield* Effect.flip(session.wait(options))).toMatchObject({ field: "since" })
    }),
  )
})
