import xterm from "@xterm/headless"
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { seed } from "../rig.js"
import { joined, smallSize, terminal } from "./rig.js"

const sequence = (finals, parameters) =>
  fc.tuple(fc.constantFrom(...parameters), fc.constantFrom(...finals)).map((parts) => `\x1b[${parts.join("")}`)

const editing = fc.oneof(
  fc.constantFrom("abc", "defghij", "x\r\n", "\x1b[?1049h", "\x1b[?1049l", "\x1b[?6h"),
  sequence("LM", ["", 0, 1, 2, 3, 99]),
  sequence("H", ["", "2;2", "3;1", "9;9"]),
  fc.oneof(sequence("m", ["", 41, 44]), sequence("r", ["", "2;4", "1;3"]), sequence("J", ["", 2, "?2"])),
)

it("clears, inserts and deletes rows as xterm.js does by itself", () =>
  fc.assert(
    fc.asyncProperty(joined(editing, 30), smallSize, async (output, size) => {
      const stock = new xterm.Terminal({ ...size, scrollback: 0, allowProposedApi: true })
      await new Promise((resolve) => stock.write(output, () => resolve(undefined)))
      const expected = stock.buffer.active
      const ours = terminal(size).write(output).emulator.rows("active")
      expect([ours.x, ours.y]).toEqual([expected.cursorX, expected.cursorY])
      for (let y = 0; y < size.rows; y++) {
        const line = expected.getLine(y)
        const backgrounds = ours.runs(y).flatMap(({ width, style }) => Array(width).fill(style.background))
        const columns = Array.from({ length: size.cols }, (_, x) => x)
        expect([ours.text(y), ours.isWrapped(y), columns.map((x) => backgrounds[x] ?? -1)]).toEqual([
          line.translateToString(true),
          line.isWrapped,
          columns.map((x) => line.getCell(x).getBgColor()),
        ])
      }
    }),
    { seed, numRuns: 150 },
  ))
