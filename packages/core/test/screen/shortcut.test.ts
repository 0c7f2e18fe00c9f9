import { arbitraries } from "@ptyard/testing"
import * as fc from "fast-check"
import { expect, it, vi } from "vitest"
import { runs } from "../../../../test/long.js"
import { seed } from "../rig.js"
import { anySequence, cut, joined, pen, places, render, smallSize, terminal } from "./rig.js"

const word = fc.constantFrom(
  "a",
  "bc ",
  " ",
  "defgh",
  "~!~",
  "0123456789",
  "é",
  "漢",
  "字x",
  "😀",
  "𝄞",
  "e\u0301",
  "👩\u200d💻",
)
const harmless = fc.constantFrom("\t", "\x07", "\x0f", "\x1b(B", "\x1b[K", "\x1b[0K")
const drawing = joined(fc.oneof({ weight: 4, arbitrary: word }, pen, harmless), 6)
const toStart = fc.constantFrom("\r", "\r", "\x1b[G", "\x1b[0G", "\x1b[1G")
const erase = fc.constantFrom("", "", "\x1b[K", "\x1b[2K")
const redraw = fc.oneof(fc.tuple(toStart, erase), fc.tuple(erase, toStart)).map((parts) => parts.join(""))
const ending = fc.constantFrom("\r\n", "\r\n", "\r\r\n", "\r\x1b[m\n")

/** Output that looks like what the shortcut takes, and is not. */
const nearMiss = fc.oneof(
  fc.constantFrom("\n", "\b", "\v", "\0", "\x1f", "\x7f", "\x85", "\ufeff", "\x1b[m\u0301", `e${"\u0301".repeat(31)}`),
  fc.constantFrom("\x1b[1K", "\x1b[2K", "\x1b[2G", "\x1b[A", "\x1b[?1m", "\x1b(0", "\x0e", "\x1b]8;x;\x07"),
  fc
    .constantFrom("38", "38;5", "48;2;1", "38;7;1", "38;5:1", "48:7", `${"1;".repeat(32)}44`)
    .map((bad) => `\x1b[${bad}m`),
  anySequence,
)

const line = fc.oneof(
  { weight: 12, arbitrary: fc.tuple(drawing, ending) },
  { weight: 1, arbitrary: fc.tuple(joined(fc.oneof(drawing, redraw), 6), ending) },
  { weight: 1, arbitrary: fc.tuple(joined(drawing, 20)) },
)
const log = joined(
  line.map((parts) => parts.join("")),
  30,
)
const progress = joined(fc.oneof(word, pen, redraw, redraw, harmless), 30)

it("gives the same lines, cells, cursor and modes as the emulator alone, at any split", () => {
  let [total, passed] = [0, 0]
  const part = fc.oneof({ weight: 5, arbitrary: log }, nearMiss, nearMiss, progress, arbitraries.output)
  const stretch = fc.tuple(joined(part, 4), places, fc.option(smallSize, { freq: 2 }))
  const stretches = fc.array(stretch, { minLength: 1, maxLength: 3 })
  fc.assert(
    fc.property(stretches, smallSize, fc.boolean(), (stretches, size, keepTabs) => {
      const alone = terminal(size, { keepTabs })
      const wrapped = terminal(size, { keepTabs, shortcut: true })
      for (const [output, places, resize] of stretches) {
        alone.write(output, resize ?? "")
        wrapped.write(...cut(output, places), resize ?? "")
        expect([wrapped.lines(), wrapped.state(), wrapped.emulator.dump("")]).toEqual([
          alone.lines(),
          alone.state(),
          alone.emulator.dump(""),
        ])
        total += output.length
      }
      passed += wrapped.passed
    }),
    { seed, numRuns: runs(300) },
  )
  expect(passed / total).toBeGreaterThan(0.1)
})

it.each([
  ["plain text", "a line of text  \r\n"],
  ["ls", "-rw-r--r-- 1 root \x1b[0m\x1b[01;34mname\x1b[0m\r\n"],
  ["grep and gcc", "\x1b[35m\x1b[Kfile\x1b[m\x1b[K:\x1b[01;31m\x1b[Kmatch\x1b[m\x1b[K\r\n"],
  ["a test log", "\x1b[32m✓\x1b[39m\t\x1b[2m漢字\x1b[22m\t🚀 cafe\u0301\r\n"],
  ["tput", "\x1b[1mbold\x1b(B\x1b[m\x0f\r\n"],
  ["systemd", "\x1b[0;38:5:245mgrey\x1b[0m \x1b]8;;file:///a\x1b\\link\x1b]8;;\x1b\\\r\n"],
  ["cargo", "  Building [=> ] 1/9\r\x1b[K  Compiling a\r\n"],
  ["lolcat", `${"\x1b[38;2;254;133;12mx\x1b[39m".repeat(79)}\r\n`],
  ["a relay", "twice\r\r\n"],
  ["lines that wrap", `${"漢x".repeat(50)}\r\n`],
  ["one endless line", "\x1b[31mred\x1b[39m and 漢字 "],
])("takes nearly all of a flood from %s", (_, line) => {
  const size = { cols: 80, rows: 40 }
  const flood = `$ start${line.repeat(Math.max(250_000 / line.length, 1_000))}`
  const wrapped = terminal(size, { shortcut: true }).write(flood)
  const alone = terminal(size).write(flood)
  expect([wrapped.lines(), wrapped.state()]).toEqual([alone.lines(), alone.state()])
  expect(wrapped.passed / flood.length).toBeGreaterThan(0.9)
})

it("leaves few erasures to be drawn at one look, since each costs a whole row", () => {
  const wrapped = terminal({ cols: 1_000, rows: 40 }, { shortcut: true })
  wrapped.write(`${"\x1b[K".repeat(100)}\r\n`.repeat(60))
  const write = vi.spyOn(wrapped.bare, "write")
  wrapped.emulator.rows("normal")
  const drawn = write.mock.calls.map(([text], index) => text.slice(0, write.mock.results[index].value)).join("")
  expect(drawn.split("K").length).toBeLessThan(1_100)
})

it("gives a session the lines of a flood that nobody looks at until its end", async () => {
  const odd = ["", "ab\rc", "a\nb", "blanks  ", "\x1b[1mbold", "w".repeat(70_000)]
  const lines = Array.from({ length: 6_000 }, (_, index) => (index % 1_000 ? `line ${index} `.repeat(6) : odd.pop()))
  const flood = `top\r\n${lines.join("\r\n")}`
  const size = { cols: 40, rows: 3 }
  expect((await render(flood.match(/.{1,4093}/gs), size)).lines).toEqual(terminal(size).write(flood).lines())
})
