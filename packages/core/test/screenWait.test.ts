import { expect, it } from "@effect/vitest"
import { limits } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/TestClock"
import { begin, look, rawSession } from "./rig.js"

const clear = "\x1b[2J\x1b[H"

it.scoped("holds at once for what the screen shows, and not for what it once did", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print(`PASS${clear}FAIL a.test`)
    expect(yield* session.wait({ screen: { pattern: "PASS|FAIL" } })).toMatchObject({
      reason: "screen",
      match: "FAIL a.test",
      screen: { text: "FAIL a.test" },
    })
    expect((yield* session.wait({ screen: { text: "PASS", absent: true } })).reason).toBe("screen")
  }),
)

it.scoped("finds a text that wraps, and does not call it absent", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession({ size: { cols: 10, rows: 5 } })
    program.print("Compiling the project\r\n")
    expect((yield* look(session, { screen: { text: "ing the pro" } })).match).toBe("Compiling the project")
    expect((yield* look(session, { screen: { text: "the project", absent: true } })).reason).toBe("timeout")
  }),
)

it.scoped("refuses a read position past the limit, and forgets none by itself", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print("old\r\n")
    for (let reader = 0; reader < limits.readPositions; reader++) yield* look(session, { as: `${reader}` })
    expect(yield* Effect.flip(look(session, { as: "more" }))).toMatchObject({ field: "as" })
    expect((yield* look(session, { as: "0", pattern: "old" })).reason).toBe("timeout")
    yield* session.forget("0")
    expect((yield* look(session, { as: "more" })).text).toBe("old")
  }),
)

it.scoped("starts its time again when the row goes", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print("PASS")
    const wait = yield* begin(session.wait({ screen: { pattern: "PASS|FAIL", forMs: 500 } }))
    for (const shown of ["RERUN", "FAIL"]) {
      yield* TestClock.adjust(400)
      program.print(clear + shown)
    }
    yield* TestClock.adjust(499)
    expect(yield* wait.isPending).toBe(true)
    yield* TestClock.adjust(1)
    expect((yield* wait.result).match).toBe("FAIL")
  }),
)

it.scoped("does not look at half of a synchronized frame, for up to a second", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print(`Loading\x1b[?2026h${clear}`)
    const wait = yield* begin(session.wait({ screen: { text: "Loading", absent: true } }))
    yield* TestClock.adjust(999)
    expect(yield* wait.isPending).toBe(true)
    yield* TestClock.adjust(1)
    expect((yield* wait.result).reason).toBe("screen")
  }),
)

it.scoped("keeps a read position for each name", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print("one\r\n")
    expect((yield* look(session, { as: "person" })).text).toBe("one")
    program.print("two\r\n")
    expect([(yield* look(session)).text, (yield* look(session, { as: "person" })).text]).toEqual(["one\ntwo", "two"])
  }),
)

it.scoped.each([
  ["whole", 40, ["$ sleep 2; echo FIN"]],
  ["wrapped", 12, ["$ sleep 2; echo FIN"]],
  ["in pieces", 40, ["$ sleep 2; echo F", "IN", " # ok"]],
  ["beside another pane", 40, ["$ sleep 2; echo FIN     │ $ ls"]],
])("does not match an echo on the alternate screen that comes %s", ([, cols, pieces]) =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession({ size: { cols, rows: 6 } })
    program.print("\x1b[?1049h")
    const text = `${pieces.join("").slice(2).split("  ")[0]}\n`
    const wait = yield* begin(session.send({ text }, { pattern: "FIN" }))
    for (const piece of [...pieces, "\r\n"]) {
      program.print(piece)
      expect(yield* wait.isPending).toBe(true)
    }
    program.print("FIN\r\n")
    expect((yield* wait.result).match).toBe("FIN")
  }),
)

it.scoped("waits until the screen passes a test, and throws on what the test throws", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print("FAIL")
    const wait = yield* begin(session.wait({ screen: { test: ({ rows }) => rows[0][0].style.foreground === 1 } }))
    expect(yield* wait.isPending).toBe(true)
    program.print("\r\x1b[31mFAIL")
    expect((yield* wait.result).reason).toBe("screen")

    const broken = session.wait({ screen: { test: ({ rows }) => rows[1][0].style.bold, forMs: 500 } })
    expect(yield* Effect.catchAllDefect(broken, Effect.succeed)).toBeInstanceOf(TypeError)
    expect((yield* Effect.flip(session.wait({ screen: { text: "a", test: () => true } }))).field).toBe("screen")
  }),
)

const box = "\x1b[2;3H+--+\x1b[3;3H|ok|\x1b[4;3H+--+\x1b[3;4H"

it.scoped.each([
  ["a box drawn by row numbers", box, true],
  ["a prompt below such a box", `${box}\x1b[6;1H$ `, false],
  ["a menu below the prompt, after such a box has been cleared", `${box}${clear}$ \r\none  two\x1b[A`, false],
  ["a status line under output", "one\r\n\x1b7\x1b[6;1H50%\x1b8two\r\n\x1b7\x1b[6;1H60%\x1b8", false],
])("tells whether %s fills the normal screen", ([, printed, isFullScreen]) =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession({ size: { cols: 20, rows: 6 } })
    program.print(printed)
    expect((yield* look(session)).screen !== undefined).toBe(isFullScreen)
  }),
)
