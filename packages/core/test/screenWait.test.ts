import { expect, it } from "@effect/vitest"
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
