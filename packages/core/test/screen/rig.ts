import { arbitraries } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import { linesOf } from "../../src/lines/Block.js"
import { LineBuilder } from "../../src/screen/LineBuilder.js"
import { FloodShortcut } from "../../src/screen/shortcut/FloodShortcut.js"
import { XtermEmulator } from "../../src/screen/xterm/XtermEmulator.js"
import { allLines, rawSession, run } from "../rig.js"

/** All that a session makes of these chunks. A size among them is a resize. */
export const render = (chunks, size = { cols: 10, rows: 3 }, rules = {}) =>
  run(
    Effect.gen(function* () {
      const { session, program } = yield* rawSession({ size, maxOutput: 10_000_000, ...rules })
      for (const chunk of chunks) {
        if (chunk.cols) yield* session.resize(chunk)
        else program.print(chunk)
      }
      program.exit()
      yield* session.exit
      return { raw: (yield* session.read()).text, lines: yield* allLines(session), screen: yield* session.screen }
    }),
  )

const brief = ({ text, column, width, style }) =>
  [
    text,
    column,
    width,
    ...Object.entries(style).flatMap(([name, value]) => (value === false ? [] : `${name}=${value}`)),
  ].join(" ")

/** An emulator and its lines, with no session round them. `passed` counts the units that took the shortcut. */
export const terminal = (size, { shortcut = false, keepTabs = false } = {}) => {
  const settled = []
  const builder = new LineBuilder(keepTabs, (block) => {
    for (const line of linesOf(block)) settled.push(line)
  })
  const ignore = () => {}
  const rowLeaves = (...row) => builder.rowLeaves(...row)
  const bare = new XtermEmulator(size, {
    rowLeaves,
    rowAddressed: () => {},
    beforePrint: ignore,
    bracketedPaste: ignore,
    shellMark: ignore,
    reply: ignore,
  })
  const pass = ({ text, lines, start, output }) => {
    self.passed += output.length
    builder.addUnseen(text, lines, start.midLine)
  }
  const emulator = shortcut ? new FloodShortcut(bare, { keepTabs, mayPass: () => true, pass }) : bare
  const self = {
    emulator,
    bare,
    passed: 0,
    /** Takes text, and a size as a resize. */
    write(...chunks) {
      for (let chunk of chunks) {
        if (chunk.cols) emulator.resize(chunk)
        else while (chunk !== "") chunk = chunk.slice(emulator.write(chunk))
      }
      return self
    },
    lines() {
      const onScreen = builder.onScreen(emulator.rows("normal"))
      builder.publish()
      return [...settled, ...onScreen]
    },
    /** The cells, the cursor and the modes. */
    state() {
      const cells = (rows) => Array.from({ length: rows.count }, (_, y) => rows.runs(y).map(brief).join())
      const active = emulator.rows("active")
      const { modes, title, theme } = emulator
      return {
        normal: cells(emulator.rows("normal")),
        active: cells(active),
        x: active.x,
        y: active.y,
        modes,
        title,
        theme: [theme.background, theme.palette[1]],
      }
    },
  }
  return self
}

export const joined = (part, maxLength) => fc.array(part, { maxLength, size: "max" }).map((parts) => parts.join(""))

/** Cuts text at these places, counted round and round, though never inside a character. */
export const cut = (text, places) => {
  const characters = [...text]
  const cuts = [...new Set([0, ...places.map((place) => place % (characters.length + 1)), characters.length])]
  cuts.sort((a, b) => a - b)
  return cuts.slice(1).map((end, index) => characters.slice(cuts[index], end).join(""))
}

export const places = fc.array(fc.nat(100_000), { maxLength: 60, size: "max" })

export const smallSize = fc.record({ cols: fc.integer({ min: 2, max: 24 }), rows: fc.integer({ min: 1, max: 6 }) })

const csi = (final, ...parameters) => fc.constantFrom(...parameters).map((each) => `\x1b[${each}${final}`)

export const pen = fc.oneof(
  csi("m", "", 0, "00", 1, 2, 3, 4, 5, 7, 8, 9, 21, 22, 23, 24, 27, 29, 31, 39, 42, 49, 53, 59, 95, 104, 999),
  csi("m", "01;34", "0;1;44", "1;;4", "38;5;208", "48;5;4", "38;2;1;2;3;1", "48;2;250;0;7", "4;58;5;1"),
  csi("m", "4:3", "4:0", "0;38:5:245", "48:2::1:2:3;7", "38:2:4:5:6"),
  fc.constantFrom("\x1b]8;;http://a/\x07", "\x1b]8;id=1;file:///b;c\x1b\\", "\x1b]8;;\x07", "\x1b]8;;\x1b\\"),
)

/** Every kind of sequence that leaves something behind in the emulator. */
export const anySequence = fc.oneof(
  { weight: 6, arbitrary: arbitraries.escapeSequence },
  { weight: 4, arbitrary: pen },
  {
    weight: 3,
    arbitrary: fc
      .tuple(
        fc.constantFrom(6, 7, 9, 12, 45, 47, 66, 1000, 1002, 1003, 1004, 1006, 1016, 1048, 1049, 2026),
        fc.boolean(),
      )
      .map(([mode, on]) => `\x1b[?${mode}${on ? "h" : "l"}`),
  },
  fc.oneof(csi("h", 4, 20), csi("l", 4, 20), csi(" q", 0, 3, 6), csi('"q', 0, 1), csi("J", "?", "?2"), csi("K", "?")),
  fc.oneof(csi("g", "", 3), csi("I", "", 2), csi("Z", ""), csi("d", 2), csi(" @", ""), csi("'}", 2), csi("p", "!")),
  fc.oneof(csi("u", "", ">1", ">31", "<", "=2;2", "=1;3"), csi("s", ""), csi("m", ">4;2", ">4", ">4;1")),
  fc.constantFrom(..."H E = > n (0 (B )0 (A *0 #8".split(" ").map((rest) => `\x1b${rest}`), "\x0e", "\x0f"),
  fc.constantFrom("\x1b]4;1;#123456\x07", "\x1b]11;rgb:ff/fe/fd\x1b\\", "\x1b]104\x07", "\x1b]111\x07"),
  fc.constantFrom(
    "\x1bP1$rxyz\x1b\\",
    "\x1b_Gabc\x1b\\",
    "\x9b1m",
    "\x9d2;c1\x9c",
    "\x1b[1\n;2H",
    "\x1b",
    "\x1b[",
    "\x18",
  ),
)

/** What any program might draw. */
export const anyOutput = joined(
  fc.oneof(
    { weight: 4, arbitrary: arbitraries.text },
    { weight: 2, arbitrary: fc.constantFrom("\r\n", "\r\n", "\r", "\n", "\t", "\b") },
    { weight: 6, arbitrary: anySequence },
  ),
  50,
)
