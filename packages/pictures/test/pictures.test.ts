import { mkdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { ptyard } from "../../../apps/cli/test/cli.js"
import { openYard, scratch } from "../../embed/test/rig.js"
import { pixelsOf } from "./pixels.js"

const [black, grey] = ["#000000", "#e5e5e5"]

const showing = async (output: string, size = { cols: 40, rows: 4 }) => {
  const session = await (await openYard()).spawn({ command: "printf", args: ["%s", `\x1b[?25l${output}`], size })
  await session.exit()
  return session
}

const pixels = async (output: string) => pixelsOf(await (await showing(output)).png())

it("paints palette, exact, inverse, dim and redefined colours", async () => {
  const { width, height, at } = await pixels(
    "\x1b]4;2;#123456\x07\x1b[41m \x1b[48;5;196m \x1b[48;2;1;2;3m \x1b[42m \x1b[0;7;34m \x1b[0;2m█",
  )
  expect([width, height]).toEqual([420, 100])
  const colours = ["#cd0000", "#ff0000", "#010203", "#123456", "#0000ee", "#898989", black]
  expect(colours.map((_, column) => at(0, column))).toEqual(colours)
})

it.each(["┌─┐\n│ │\n└─┘", "┏━┓\n┃ ┃\n┗━┛", "╭─╮\n│ │\n╰─╯"])("joins the sides of the box %j", async (box) => {
  const { at } = await pixels(box)
  const top = Array.from({ length: 12 }, (_, x) => at(0, 1, x - 1, 10))
  const left = Array.from({ length: 26 }, (_, y) => at(1, 0, 5, y - 3))
  expect([...top, ...left].filter((colour) => colour < "#c")).toEqual([])
  expect(at(1, 1, 5, 10)).toBe(black)
})

it("keeps the gap of a double line open round a corner", async () => {
  const { at } = await pixels("╔═\n║")
  expect([at(0, 0, 5, 10), at(0, 1, 0, 10), at(1, 0, 5, 0)]).toEqual([black, black, black])
  expect([at(0, 0, 2, 7), at(0, 1, 0, 7), at(1, 0, 2, 0), at(1, 0, 7, 0)]).toEqual([grey, grey, grey, grey])
})

it("puts a letter in its cell after wide characters and marks, and shows a box for what the font lacks", async () => {
  const { cell } = await pixels("漢🦀e\u0301X\n     X")
  expect(cell(0, 5)).toEqual(cell(1, 5))
  for (const column of [0, 2, 5]) expect(new Set(cell(0, column)).size).toBeGreaterThan(1)
})

it("draws each style differently, hidden text not at all, and the cursor only when it is visible", async () => {
  const { cell } = await pixels([0, 1, 3, 4, 9, 8].map((style) => `\x1b[${style}mo\x1b[m `).join(""))
  expect(new Set([0, 2, 4, 6, 8, 10].map((column) => cell(0, column).join())).size).toBe(6)
  expect(new Set([...cell(0, 10), ...cell(0, 12)])).toEqual(new Set([black]))
  expect((await pixels("\x1b[?25h")).at(0, 0, 0, 10)).toBe(grey)
})

it("keeps the output as text in the SVG, whatever it holds", async () => {
  const session = await showing("\x1b]2;</title>&\x07<b>a & b</b>\n漢字 é\uffff \x1b[8mhunter2")
  const svg = await session.svg()
  for (const text of [">&lt;b&gt;a &amp; b&lt;/b&gt;<", "<title>&lt;/title&gt;&amp;</title>", ">漢字 é\ufffd<"])
    expect(svg).toContain(text)
  expect(svg).not.toContain("hunter2")
  expect(pixelsOf(await session.png()).width).toBe(420)
})

it("refuses a bad file name, a missing folder and a screen too large for a PNG", async () => {
  const session = await showing("x", { cols: 1000, rows: 41 })
  await expect(session.screenshot("a.jpg")).rejects.toMatchObject({ _tag: "InvalidArgumentError", field: "path" })
  await expect(session.screenshot(join(scratch(), "no/a.svg"))).rejects.toMatchObject({ reason: "NotWritten" })
  await expect(session.png()).rejects.toMatchObject({ _tag: "PictureError", reason: "TooLarge" })
})

it("saves the last screen of `ptyard run`, also when an expectation fails", async () => {
  const [png, svg] = [join(scratch(), "a.PNG"), join(scratch(), "b.svg")]
  expect((await ptyard("run", "--screenshot", png, "--", "printf", "\\033[41m ")).status).toBe(0)
  expect(pixelsOf(readFileSync(png)).at(0, 0)).toBe("#cd0000")
  expect((await ptyard("run", "--screenshot", svg, "--expect", "never", "--", "echo", "seen")).status).toBe(125)
  expect(readFileSync(svg, "utf8")).toContain(">seen<")
})

it("starts no program if its screenshot could not be saved", async () => {
  const folder = join(scratch(), "a.png")
  mkdirSync(folder)
  expect(await ptyard("run", "--screenshot", folder, "--", "echo", "ran")).toEqual({
    status: 125,
    stdout: "",
    stderr: expect.stringContaining("it is a directory"),
  })
})
