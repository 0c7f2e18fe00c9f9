import * as fc from "fast-check"
import { expect, it } from "vitest"
import { runs } from "../../../../test/long.js"
import { seed } from "../rig.js"
import { cut, joined, places, render, terminal } from "./rig.js"

const xs = "x".repeat(100)
const at = (cols) => ({ cols, rows: 5 })

it.each([
  ["to fewer columns", 120, [`${xs}\r`, at(80), "\nnext"], [xs, "next"]],
  ["to more columns", 80, [`${xs}\r`, at(120), "\nnext"], [xs, "next"]],
  ["twice, to fewer rows than the line needs", 120, [`${xs}\r`, at(30), at(7), "\nnext"], [xs, "next"]],
  ["with a colour in between", 120, [`${xs}\r`, at(80), "\x1b[", "m\nnext"], [xs, "next"]],
  ["with the line redrawn", 120, [`${xs}\r`, at(80), "done\r\nnext"], [`done${xs.slice(4)}`, "next"]],
])("keeps the lines as printed through a resize between CR and LF: %s", async (_, cols, steps, lines) =>
  expect((await render(steps, at(cols))).lines).toEqual(lines),
)

it("keeps the lines that `cat` prints under any resizes, wherever they fall", () => {
  const size = fc.record({ cols: fc.integer({ min: 2, max: 30 }), rows: fc.integer({ min: 1, max: 8 }) })
  const word = fc.constantFrom("a", "bcdefg", " h", "漢字", "😀", "\x1b[1mi", "\x1b[m", "é")
  const lines = fc.array(joined(word, 15), { maxLength: 12 })
  fc.assert(
    fc.property(lines, places, fc.array(size, { minLength: 1 }), fc.boolean(), (lines, places, sizes, shortcut) => {
      const cat = terminal(sizes[0], { shortcut })
      const output = [...lines, "."].join("\r\n")
      for (const [index, chunk] of cut(output, places).entries()) cat.write(chunk, sizes[index % sizes.length])
      expect(cat.lines()).toEqual(output.replaceAll("\x1b[1m", "").replaceAll("\x1b[m", "").split("\r\n"))
    }),
    { seed, numRuns: runs(300) },
  )
})

it("keeps accents on their letters, and the gaps that tabs and moves left", () => {
  const printed = terminal(at(40)).write("a\u0301bc\u0300def\u0302g\u0303\th\x1b[5Ci\r\n")
  const before = printed.lines()
  for (const cols of [3, 9, 2, 12, 5, 40]) expect(printed.write({ cols, rows: 12 }).lines()).toEqual(before)
})

it("returns a full-screen program's shell to its place in the text", () => {
  const shell = terminal(at(120)).write(`${xs}\r\n$ `, "\x1b[?1049hvim", at(40), "\x1b[?1049lls")
  expect(shell.lines()).toEqual([xs, "$ ls"])
})

it("keeps the alternate screen as tall as the terminal, when it shrank before that was first used", () => {
  const { active } = terminal(at(10)).write({ cols: 10, rows: 2 }, "\x1b[?1049ha\r\nb\r\nc\r\nd").state()
  expect(active).toEqual(["c 0 1", "d 0 1"])
})

it("loses nothing when the largest screen, full, becomes the narrowest", () => {
  const full = terminal({ cols: 1_000, rows: 200 }).write("x".repeat(200_000), { cols: 2, rows: 2 })
  expect(full.lines().join("")).toHaveLength(200_000)
})
