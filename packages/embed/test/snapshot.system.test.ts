// The judge is a plain xterm.js, as a late viewer would have, and the recordings are of real programs.
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { widths } from "@ptyard/core"
import { FakeDriver } from "@ptyard/testing"
import xterm from "@xterm/headless"
import { expect, it } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { openYard, scratch } from "./rig.js"

const size = { cols: 50, rows: 12 }
const attributes = "getFgColor getBgColor isBold isDim isItalic isUnderline isInverse isStrikethrough".split(" ")

const shownAfter = async (output) => {
  const terminal = new xterm.Terminal({ ...size, allowProposedApi: true, logLevel: "off" })
  terminal.unicode.register(widths)
  terminal.unicode.activeVersion = widths.version
  await new Promise((resolve) => terminal.write(output, resolve))
  const cells = (buffer) =>
    Array.from({ length: size.rows }, (_, y) =>
      Array.from({ length: size.cols }, (_, x) => {
        const cell = buffer.getLine(buffer.baseY + y).getCell(x)
        return (cell.getChars() || " ") + attributes.map((name) => cell[name]()).join()
      }).join("|"),
    )
  const { active, normal } = terminal.buffer
  return { active: cells(active), normal: cells(normal), x: active.cursorX, y: active.cursorY, modes: terminal.modes }
}

const record = async (script, keys) => {
  const cwd = scratch()
  const line = (_, index) => `int\tn${index} = "漢字 e\u0301"; /* ${"word ".repeat(index % 15)}*/\n`
  writeFileSync(join(cwd, "file.c"), Array.from({ length: 200 }, line).join(""))
  const session = await (await openYard({ environment: "fixed" })).sh(script, { cwd, size })
  await session.wait({ until: "input" })
  for (const text of keys.slice(0, -1)) await session.send({ text })
  await session.write(keys.at(-1))
  await session.exit()
  return (await session.read()).text
}

it.each([
  [
    "vim",
    `${peer("vim")} -n -u NONE -N -c 'syntax on | set mouse=a nu' file.c`,
    ["\x06", "\x05", "\x19", ":vs\r", ":qa\r"],
  ],
  ["less", `grep --color=always . file.c | ${peer("less")} -RX`, [" ", "k", "/n5\r", "q"]],
  [
    "bash",
    "PS1='\\[\\e[32m\\]$ \\[\\e[m\\]' bash --norc",
    ["ls --color /\r", `echo ${"long ".repeat(20)}`, "\x01", "\x0b", "exit\r"],
  ],
])("redraws %s from a snapshot at any point, and from the rest of its output", async (_, script, keys) => {
  const characters = [...(await record(script, keys))]
  const fake = new FakeDriver({ raw: true })
  const session = await (await openYard({ driver: fake.layer })).spawn({ command: "replay", size })
  const program = fake.process((await session.info()).pid)
  const step = Math.ceil(characters.length / 25)
  expect(step).toBeGreaterThan(10)
  for (let end = step; end < characters.length; end += step) {
    program.print(characters.slice(end - step, end).join(""))
    const { text, cursor } = await session.snapshot()
    for (const later of [end + step, characters.length]) {
      const whole = characters.slice(0, later).join("")
      if (whole[cursor] !== "\u0301")
        expect(await shownAfter(text + whole.slice(cursor))).toEqual(await shownAfter(whole))
    }
  }
})
