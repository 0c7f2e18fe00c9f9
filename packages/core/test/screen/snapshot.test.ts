import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { rawSession } from "../rig.js"
import { terminal } from "./rig.js"

const size = { cols: 20, rows: 3 }
const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => `${from + index}`)

describe.each(["live", "off"])("with the screen %s, a snapshot", (screen) => {
  const printing = (steps, rules = {}) =>
    Effect.gen(function* () {
      const started = yield* rawSession({ size, screen, ...rules })
      for (const step of steps) {
        if (step.cols) yield* started.session.resize(step)
        else yield* started.program.write(step)
      }
      return started
    })

  const viewerOf = (snapshot) => terminal(snapshot.size).write(snapshot.text)

  it.scopedLive("redraws output that was printed at other sizes", () =>
    Effect.gen(function* () {
      const steps = [{ cols: 80, rows: 3 }, `${"0".repeat(60)}\rDONE`, { cols: 40, rows: 4 }, "!\x1b[?1h"]
      const snapshot = yield* (yield* printing(steps)).session.snapshot()
      expect(snapshot).toMatchObject({ size: { cols: 40, rows: 4 }, dropped: 0 })
      expect(viewerOf(snapshot).state()).toEqual(
        terminal(size)
          .write(...steps)
          .state(),
      )
      expect(viewerOf(snapshot).lines()).toEqual([`DONE!${"0".repeat(55)}`])
    }),
  )

  it.scopedLive.each([
    "\x1b",
    "\x1b[3",
    "\x1b[1\n",
    "\x1b]0;ti",
    "\x1b]0;title\x1b",
    "\x1bPq",
    `\x1b]52;${"A".repeat(20_000)}`,
  ])("goes on from before a sequence that has not ended: %#", (unfinished) =>
    Effect.gen(function* () {
      const { session } = yield* printing(["a😀", unfinished.slice(0, 2), unfinished.slice(2)])
      expect((yield* session.snapshot()).cursor).toBe(3)
    }),
  )

  it.scopedLive("begins with as much scrollback as is asked for, and says what it left out", () =>
    Effect.gen(function* () {
      const { session } = yield* printing([numbers(1, 2_000).join("\r\n")])
      for (const [scrollback, first] of [
        [undefined, 998],
        [5, 1_993],
        [0, 1_998],
        [10_000, 1],
      ]) {
        const snapshot = yield* session.snapshot({ scrollback })
        expect([viewerOf(snapshot).lines(), snapshot.dropped]).toEqual([numbers(first, 2_000), first - 1])
      }
    }),
  )

  it.scopedLive.each([
    ["clear", "\x1b[H\x1b[2J\x1b[3J", []],
    ["reset", "\x1bc", []],
    ["an erasure on the alternate screen", "\r\n\x1b[?1049h\x1b[3J\x1b[?1049l", numbers(1, 50)],
  ])("has the scrollback that a terminal has after %s", ([, sequence, left]) =>
    Effect.gen(function* () {
      const { session } = yield* printing([numbers(1, 50).join("\r\n") + sequence + numbers(51, 60).join("\r\n")])
      const snapshot = yield* session.snapshot()
      expect([viewerOf(snapshot).lines(), snapshot.dropped]).toEqual([[...left, ...numbers(51, 60)], 0])
    }),
  )

  it.scopedLive("has its scrollback in colour, after a flood too, and under a full-screen program", () =>
    Effect.gen(function* () {
      const flood = numbers(1, 5_000).map((number) => `\x1b[3${number % 8}mok\x1b[m ${"漢".repeat(number % 20)}\r\n`)
      const { session } = yield* printing([flood.join(""), "\x1b[?1049hvim"])
      const { text } = yield* session.snapshot({ scrollback: 100 })
      const tall = terminal({ cols: 60, rows: 200 }).write(text.slice(0, text.indexOf("\x1b[1;1H")))
      const rows = tall.emulator.rows("normal")
      expect(numbers(0, 99).map((y) => rows.runs(Number(y))[0].style.foreground)).toEqual(
        numbers(4_899, 4_998).map((number) => number % 8),
      )
    }),
  )

  it.scopedLive("joins the top row to the start of its line", () =>
    Effect.gen(function* () {
      const line = "0123456789".repeat(11)
      expect(viewerOf(yield* (yield* printing([line])).session.snapshot()).lines()).toEqual([line])
    }),
  )

  it.scopedLive("keeps the modes that were set before the output that is kept, once one has been taken", () =>
    Effect.gen(function* () {
      const { session, program } = yield* printing(["\x1b[?1049;1000h\x1b[6n"], { maxOutput: 100 })
      yield* session.snapshot()
      if (screen === "live") yield* program.until(() => program.input !== "")
      yield* program.write(`${"x\r".repeat(1_000)}\x1b]0;${"endless".repeat(100)}`)
      program.exit()
      yield* session.exit
      const late = viewerOf(yield* session.snapshot()).write("still the title\x07y")
      expect(late.state()).toMatchObject({
        active: ["y 0 1", "", ""],
        modes: { alternateScreen: true, mouse: "click" },
      })
      expect(program.input).toBe(screen === "live" ? "\x1b[1;1R" : "")
    }),
  )

  it.scopedLive("says that lines are missing when the output was trimmed, and shows no piece of one", () =>
    Effect.gen(function* () {
      const lines = numbers(1_000, 1_999)
      const { session } = yield* printing([`\x1b[1m${lines.join("\r\n\x1b[1m")}`], { maxOutput: 105 })
      const snapshot = yield* session.snapshot()
      const shown = viewerOf(snapshot).lines().filter(Boolean)
      expect(shown).toEqual(lines.slice(-shown.length))
      expect(Math.min(shown.length, snapshot.dropped)).toBeGreaterThan(0)
    }),
  )
})

it.scopedLive("refuses a scrollback that is no count", () =>
  Effect.gen(function* () {
    const { session } = yield* rawSession()
    expect(yield* Effect.flip(session.snapshot({ scrollback: -1 }))).toMatchObject({ field: "scrollback" })
  }),
)
