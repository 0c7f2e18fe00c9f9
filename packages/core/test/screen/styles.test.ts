import { describe, expect, it } from "@effect/vitest"
import { presets, widths } from "@ptyard/core"
import xterm from "@xterm/headless"
import * as Effect from "effect/Effect"
import { allLines, rawSession } from "../rig.js"
import { render, terminal } from "./rig.js"

const plain = { bold: false, dim: false, italic: false, underline: false, inverse: false, strike: false, hidden: false }

const showing = (output, rules = {}) =>
  Effect.map(rawSession({ size: { cols: 20, rows: 3 }, ...rules }), ({ session, program }) => {
    program.print(output)
    return session
  })

describe("the styled screen", () => {
  it.scopedLive("gives each row as runs, in cells, and says whether the cursor shows", () =>
    Effect.gen(function* () {
      const session = yield* showing("漢\x1b[1;31mred\x1b[m\tx  \r\n\x1b[44m\x1b[K\x1b[m\x1b[?25l\x1b]11;#102030\x07")
      const { rows, cursor, size, theme } = yield* session.styledScreen
      expect(rows).toEqual([
        [
          { text: "漢", column: 0, width: 2, style: plain },
          { text: "red", column: 2, width: 3, style: { ...plain, bold: true, foreground: 1 } },
          { text: "   x", column: 5, width: 4, style: plain },
        ],
        [{ text: " ".repeat(20), column: 0, width: 20, style: { ...plain, background: 4 } }],
        [],
      ])
      expect([cursor, size]).toEqual([
        { row: 1, column: 0, visible: false },
        { cols: 20, rows: 3 },
      ])
      expect([theme.background, theme.palette[1], theme.palette.length]).toEqual(["#102030", "#cd0000", 256])
    }),
  )

  it.scopedLive.each([
    ["\x1b[91;48;5;208m", { foreground: 9, background: 208 }],
    ["\x1b[30;48:2::0:128:255m", { foreground: 0, background: "#0080ff" }],
    ["\x1b[2;3;4:3;7;8;9m", { dim: true, italic: true, underline: true, inverse: true, hidden: true, strike: true }],
    ["\x1b]8;id=1;https://a.test/?b;c\x1b\\", { link: "https://a.test/?b;c" }],
    ["\x1b]8;;https://a.test\x07\x1b]8;;\x07", {}],
    [`\x1b]8;;https://${"a".repeat(3_000)}\x07`, {}],
  ])("has the style that a sequence sets: %#", ([sequence, style]) =>
    Effect.gen(function* () {
      const { rows } = yield* (yield* showing(`${sequence}x`)).styledScreen
      expect(rows[0][0].style).toEqual({ ...plain, ...style })
    }),
  )

  it("keeps a link that is opened again, among more than it can keep", () => {
    const link = (address) => `\x1b]8;;${address}\x07`
    const others = Array.from({ length: 5_000 }, (_, index) => link(index) + link("kept")).join("")
    const rows = terminal({ cols: 9, rows: 2 })
      .write(`\x1b[H${link("old")}a${link("kept")}b`, others)
      .emulator.rows("active")
    expect(rows.runs(0).map(({ style }) => style.link)).toEqual([undefined, "kept"])
  })
})

describe("finding text", () => {
  const menu = "漢e\u0301 <\x1b[7mY\x1b[1mes\x1b[m> a.c\r\nabc aaaa yes"
  const places = (matches) => matches.map(({ text, row, column, width }) => [text, row, column, width])

  it.scopedLive.each([
    [{ text: "a.c" }, [["a.c", 0, 10, 3]]],
    [{ text: "漢e\u0301" }, [["漢e\u0301", 0, 0, 3]]],
    [{ text: "nothing" }, []],
    [{ text: "aa" }, [4, 6].map((column) => ["aa", 1, column, 2])],
    [{ pattern: "^a.c|b*$" }, [["abc", 1, 0, 3]]],
    [{ pattern: "a{3}" }, [["aaa", 1, 4, 3]]],
    [
      { text: "YES", ignoreCase: true },
      [
        ["Yes", 0, 5, 3],
        ["yes", 1, 9, 3],
      ],
    ],
  ])("gives each place in cells: %j", ([options, expected]) =>
    Effect.gen(function* () {
      expect(places(yield* (yield* showing(menu)).findOnScreen(options))).toEqual(expected)
    }),
  )

  it.scopedLive("finds a text that wraps, also at a blank, and gives the cells where each begins", () =>
    Effect.gen(function* () {
      const session = yield* showing(`${"x".repeat(16)}one two, one two`)
      expect(yield* session.findOnScreen({ text: "one two" })).toMatchObject([
        { text: "one two", row: 0, column: 16, width: 7 },
        { text: "one two", row: 1, column: 5, width: 7 },
      ])
    }),
  )

  it.scopedLive("gives the styles of what it found", () =>
    Effect.gen(function* () {
      const [{ style, runs }] = yield* (yield* showing(menu)).findOnScreen({ text: "Ye" })
      expect(style).toEqual({ ...plain, inverse: true })
      expect(runs).toMatchObject([
        { text: "Y", column: 5 },
        { text: "e", column: 6, width: 1, style: { bold: true } },
      ])
    }),
  )

  it.scopedLive.each([
    [{}, "text or pattern is required"],
    [{ text: "a", pattern: "a" }, "Give one of them"],
    [{ text: "" }, "not empty"],
    [{ text: "a\nb" }, "one line"],
    [{ text: /a/ }, "text must be a string"],
    [{ pattern: "(" }, "("],
  ])("refuses %j", ([options, message]) =>
    Effect.gen(function* () {
      expect((yield* Effect.flip((yield* showing("")).findOnScreen(options))).message).toContain(message)
    }),
  )
})

describe("with keepTabs, a line", () => {
  it.each([
    ["has the tabs that were printed", "\tif a:\t\t#\t\r\n1234567\tb", ["\tif a:\t\t#\t", "1234567\tb"]],
    ["has blanks where a tab was partly overwritten", "a\tb\x1b[4Gx", ["a  x    b"]],
    ["has no tab that only moved over text", "0123456789\r\tx", ["01234567x9"]],
    ["has no tab that was erased", "\ta\r\x1b[K        b", ["        b"]],
    ["keeps them off the screen too", "\ta\r\n".repeat(5), Array(5).fill("\ta")],
  ])("%s", async (_, output, lines) =>
    expect((await render([output], { cols: 40, rows: 2 }, { keepTabs: true })).lines).toEqual(lines),
  )

  it.scopedLive("differs from the screen, which has blanks, and is what agents get", () =>
    Effect.gen(function* () {
      const session = yield* showing("a\tb", { keepTabs: presets.agent.keepTabs })
      expect([yield* allLines(session), (yield* session.screen).text]).toEqual([["a\tb"], "a       b"])
    }),
  )
})

it("gives another xterm.js the same widths", async () => {
  const text = "🫠e\u0301한👩\u200d💻❤\ufe0f\x1b[m\u0301"
  const other = new xterm.Terminal({ allowProposedApi: true })
  other.unicode.register(widths)
  other.unicode.activeVersion = widths.version
  await new Promise((resolve) => other.write(text, resolve))
  expect([other.buffer.active.cursorX, terminal({ cols: 80, rows: 24 }).write(text).state().x]).toEqual([11, 11])
})
