import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/TestClock"
import { begin, rawSession, registry } from "./rig.js"

/** With `^` for the start of a sequence. */
const sent = (setUp, input) =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print(setUp.replaceAll("^", "\x1b["))
    const typing = yield* begin(session.type(input))
    yield* TestClock.adjust(1_000)
    yield* typing.result
    return program.input.replaceAll("\x1b[", "^")
  })

describe("keys", () => {
  it.scoped.each([
    ["^>1u", "a A Shift+1 Enter Tab Backspace", "aA!\r\t\x7f"],
    ["^>1u", "Escape Ctrl+C Ctrl+I Alt+B Ctrl+Shift+a", "^27u^99;5u^105;5u^98;4u^97;6u"],
    ["^>1u", "Shift+Enter Shift+Tab Ctrl+Space", "^13;2u^9;2u^32;5u"],
    ["^>1u^?1h", "Up Ctrl+Up F1 F3 F5 Delete", "^A^1;5A^P^13~^15~^3~"],
    ["^>3u", "a Enter Up Ctrl+c", "a^97;1:3u\r^A^1;1:3A^99;5u^99;5:3u"],
    ["^>5u", "Ctrl+Shift+a Ctrl+Shift+1 Ctrl+a", "^97:65;6u^49:33;6u^97;5u"],
    ["^>8u", "a A Enter", "^97u^97;2u^13u"],
    ["^>24u", "a A Ctrl+a é", "^97;;97u^97;2;65u^97;5u^233;;233u"],
    ["^>1u^<u", "Ctrl+C", "\x03"],
    ["^>4;2m^>1u", "Ctrl+C", "^99;5u"],
    ["^>4;1m", "Ctrl+C Ctrl+Enter Ctrl+1 Alt+x", "\x03^27;5;13~^27;5;49~\x1bx"],
    ["^>4;2m", "Ctrl+C Ctrl+Shift+a Alt+x Shift+Enter", "^27;5;99~^27;6;65~^27;3;120~^27;2;13~"],
    ["^>4;2m", "G Enter Shift+Tab Ctrl+Up", "G\r^Z^1;5A"],
  ])("after %s, sends %s as the program asked", ([setUp, keys, bytes]) =>
    Effect.map(sent(setUp, { keys: keys.split(" ") }), (got) => expect(got).toBe(bytes)),
  )

  it.scoped("still knows Enter when it is sent as a sequence, and takes no echo for a match", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      program.print("\x1b[>8u\x1b[?2004h> ")
      yield* session.type({ text: "done", keys: ["Enter"] })
      program.print("done\r\n")
      expect((yield* session.wait({ pattern: "done", timeoutMs: 0 })).reason).toBe("timeout")
    }),
  )
})

describe("the mouse", () => {
  const sgr = (mode) => `漢 <Ok> <No>\r\n<No>^?${mode}h^?1006h`
  const at = (row, column) => ({ row, column })

  it.scoped.each([
    ["clicks a text after a wide character", sgr(1000), { click: "Ok" }, "^<0;5;1M^<0;5;1m"],
    ["goes before the keys", sgr(1000), { keys: ["y"], click: at(0, 0) }, "^<0;1;1M^<0;1;1my"],
    ["has the default encoding", "^?1000h", { click: at(1, 2) }, '^M #"^M##"'],
    ["gives only presses in mode 9", "^?9h", { mouse: [{ click: at(0, 0), ctrl: true }] }, "^M !!"],
    ["gives pixels in mode 1016", "^?1000h^?1016h", { click: at(1, 1) }, "^<0;15;30M^<0;15;30m"],
    [
      "holds buttons and modifiers",
      sgr(1000),
      { mouse: [{ click: "Ok", button: "right", ctrl: true, shift: true }] },
      "^<22;5;1M^<22;5;1m",
    ],
    ["double-clicks", sgr(1000), { mouse: [{ doubleClick: "Ok" }] }, "^<0;5;1M^<0;5;1m".repeat(2)],
    [
      "drags through each cell",
      sgr(1002),
      { mouse: [{ drag: at(0, 0), to: at(2, 2) }] },
      "^<0;1;1M^<32;2;2M^<32;3;3M^<0;3;3m",
    ],
    ["drags with no moves in mode 1000", sgr(1000), { mouse: [{ drag: at(0, 0), to: at(2, 2) }] }, "^<0;1;1M^<0;3;3m"],
    ["moves, and turns the wheel there", sgr(1003), { mouse: [{ move: "Ok" }, { scroll: -1 }] }, "^<35;5;1M^<64;5;1M"],
    ["turns the wheel at the cursor", sgr(1000), { scroll: 2 }, "^<65;5;2M^<65;5;2M"],
    ["scrolls by arrows on an alternate screen", "^?1049h^?1h", { scroll: -2 }, "\x1bOA\x1bOA"],
    [
      "takes a found match as a place",
      sgr(1000),
      { mouse: [{ click: { ...at(0, 0), text: "x" } }] },
      "^<0;1;1M^<0;1;1m",
    ],
  ])("%s", ([, setUp, input, bytes]) => Effect.map(sent(setUp, input), (got) => expect(got).toBe(bytes)))

  it.scoped.each([
    ["Ok", { click: "Ok" }, "has not asked for mouse input"],
    ["", { scroll: 1 }, "has not asked for mouse input"],
    [sgr(1002), { mouse: [{ click: "Ok" }, { move: "Ok" }] }, "that kind of mouse input"],
    [
      sgr(1000),
      { click: "No" },
      "2 times. Give more of the text, or a cell, such as { row: 0, column: 9 }, { row: 1, column: 1 }",
    ],
    [sgr(1000), { click: "Maybe" }, 'no row of the screen shows "Maybe"'],
    [sgr(1000), { click: at(10, 0) }, "outside the screen's 10 rows and 300 columns"],
    ["^?1000h", { click: at(0, 223) }, "reaches only 223"],
    [sgr(1000), { click: at(-1, 0.5) }, "click must be one line"],
    [sgr(1000), { click: "" }, "click must be one line"],
    [sgr(1000), { scroll: 1001 }, "scroll must be a whole number from -1000 to 1000"],
    [sgr(1000), { mouse: [{ drag: "Ok" }] }, "mouse must be a list"],
    [sgr(1000), { mouse: [{ click: "Ok", buton: "right" }] }, "mouse must be a list"],
  ])("after %j, refuses %j and sends nothing", ([setUp, input, message]) =>
    Effect.gen(function* () {
      const { session, program } = yield* (yield* registry({}, { raw: true })).start({ size: { cols: 300, rows: 10 } })
      program.print(setUp.replaceAll("^", "\x1b["))
      const error = yield* Effect.flip(session.type({ ...input, text: "x" }))
      expect(error).toMatchObject({ _tag: "InvalidArgumentError", message: expect.stringContaining(message) })
      expect(program.input).toBe("")
    }),
  )
})
