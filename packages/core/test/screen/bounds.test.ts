import { expect, it } from "@effect/vitest"
import { limits } from "@ptyard/core"
import xterm from "@xterm/headless"
import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import { vi } from "vitest"
import { allLines, rawSession, registry, seed } from "../rig.js"
import { anyOutput, anySequence, joined, render, terminal } from "./rig.js"

/** Characters and items that can be reached from the xterm.js terminals that `use` opens. */
const keptBy = (use) => {
  const register = vi.spyOn(xterm.Terminal.prototype, "unicode", "get")
  use()
  const seen = new Set(register.mock.contexts)
  register.mockRestore()
  let size = 0
  for (const value of seen) {
    if (ArrayBuffer.isView(value)) size += value.length
    else
      for (const item of value instanceof Map || value instanceof Set ? [...value].flat() : Object.values(value)) {
        size += typeof item === "string" ? item.length : 1
        if (typeof item === "object" && item !== null) seen.add(item)
      }
  }
  return size
}

const size = { cols: 20, rows: 5 }
const allowance = keptBy(() => terminal(size)) + 4 * limits.sequence

const openers = [..."0 1 2 4 8 10 52 104 133 633 1337".split(" ").map((id) => `\x1b]${id};`), "\x1b]", "\x9d0;"]
openers.push("\x1bP$q", "\x1bPq", "\x1bP1", "\x90$q", "\x1b_", "\x1b^", "\x1bX", "\x1b[", "\x1b[?", "\x9b")

it.each(openers.map((opener) => [JSON.stringify(opener), opener]))(
  "keeps little of %s that never ends, and goes on once it does",
  (_, opener) => {
    const endless = terminal(size)
    expect(keptBy(() => terminal(size).write(opener, "1".repeat(100_000)))).toBeLessThan(allowance)
    expect(endless.write(opener, "1".repeat(100_000), "\x1b", "\\after").lines()).toEqual(["after"])
  },
)

it("takes the start of a title that is too long", async () => {
  const { screen } = await render(["\x1b]0;", "a".repeat(100_000), "\x1b", "\\ok"])
  expect(screen).toMatchObject({ title: "a".repeat(limits.label), text: "ok" })
})

it("keeps no more however often any output is repeated", () =>
  fc.assert(
    fc.property(joined(fc.oneof(anySequence, fc.constantFrom("e", "\u0301", "\b", "\t", "\x1b]8;;x")), 6), (unit) => {
      const output = Array.from({ length: 3_000 }, (_, index) => unit.replace(";;", `;;${index}`)).join("")
      expect(keptBy(() => terminal(size).write(output))).toBeLessThan(allowance)
    }),
    { seed, numRuns: 40 },
  ))

it.each(["", "\x1b[m", "\x07", "\x1b[2G", "\x1b[?7l漢"])("bounds a cell's accents, with %j between them", (between) => {
  const rows = terminal(size)
    .write(`e${`\u0301${between}`.repeat(2_000)}`)
    .emulator.rows("normal")
  for (let y = 0; y < size.rows; y++)
    for (let x = 0; x < size.cols; x++)
      expect(rows.text(y, x + 1).length - rows.text(y, x).length).toBeLessThanOrEqual(1 + limits.marks)
})

it("is as good as new after ESC c, whatever came before", () =>
  fc.assert(
    fc.property(anyOutput, anyOutput, (before, after) => {
      const title = "\x1b]2;\x07\x1b]104\x07\x1b]111\x07"
      expect(terminal(size).write(before, "\x1bc", title, after).state()).toEqual(terminal(size).write(after).state())
    }),
    { seed, numRuns: 100 },
  ))

it.scopedLive("gives a restarted program a fresh terminal, and keeps the lines", () =>
  Effect.gen(function* () {
    const fresh = yield* rawSession({ size })
    const { fake, start } = yield* registry({ size }, { raw: true })
    const { session, program } = yield* start()
    program.print("one\r\n\r\ntwo\x1b]0;title\x07\x1b]11;#ffffff\x07\x1b[3g\x1b[>1u\x1b[>4;2m\x1b[4;20h\x1b(0")
    program.print("\x1b[?1;6;1003;1006;2004;2026;1049h\x1b[?7;25l\x1b[2;3r\x1b]0;never ended")
    yield* session.restart()
    const again = fake.process((yield* session.info).pid)
    for (const each of [again, fresh.program]) {
      each.print("q\tq\nq\x1b]11;?\x07\x1b[?u\x1b[?4m\x1b[4$p\x1b[20$p")
      each.print(`${[6, 7, 25, 1003, 1006, 2026].map((mode) => `\x1b[?${mode}$p`).join("")}\x1b[5n`)
      yield* each.until(() => each.input.endsWith("\x1b[0n"))
    }
    expect([yield* session.screen, again.input]).toEqual([yield* fresh.session.screen, fresh.program.input])
    expect(yield* allLines(session)).toEqual(["one", "", "two", "q       q", "         q"])
  }),
)
