import { describe, expect, test } from "vitest"
import { errorsIn, looksLikeError } from "../../../packages/core/src/search/errorLines.js"
import { openYard } from "../../../packages/embed/test/rig.js"
import { attributesOf, bodyOf, openChat, printedLines, sh } from "./chat.js"
import { eventually } from "./system.js"

/** Prints `count` lines of 70 characters, with others in place of some. */
const log = (count: number, others: Record<number, string>) =>
  `seq -f 'step %065g' ${count} | sed '${Object.entries(others)
    .map(([number, text]) => `${number}s/.*/${text}/`)
    .join(";")}'`

describe("a body that is cut", () => {
  test.each([300, 20_000])("keeps the error in the middle of %i lines, with its number", async (count) => {
    const { ok } = await openChat()
    const middle = count / 2
    const script = log(count, { [middle]: "a.c:3:1: error: no" })
    const body = bodyOf(await ok("pty_spawn", sh(script, { name: "s", until: "exit" })))
    expect(body.slice(10, -30)).toEqual([
      `[lines 11-${count - 30} omitted: use pty_read with offset=10 or a pattern]`,
      "[the first of them that look like errors:]",
      `${middle}| a.c:3:1: error: no`,
      "[…]",
    ])
    expect(bodyOf(await ok("pty_read", { id: "s", offset: middle - 1, limit: 1 }))).toEqual([body[12]])
  })

  test("keeps an error that was printed before the call, and one that history has dropped", async () => {
    const { ok } = await openChat()
    await ok("pty_spawn", sh(`${log(20_000, { 9000: "error: early" })}`, { name: "s" }))
    await eventually(async () => expect(await ok("pty_list")).toContain("exited"))
    expect(bodyOf(await ok("pty_wait", { id: "s" }))).toContain("9000| error: early")

    const yard = await openYard({ maxOutput: 100_000 })
    const session = await yard.sh(`read a; ${log(20_000, { 90: "error: gone" })}`)
    const { errors, dropped } = await session.send({ text: "\n" }, { until: "exit", maxLength: 1_000, errors: 5 })
    expect([errors, dropped > 91]).toEqual([[{ number: 91, text: "error: gone" }], true])
  })

  test("keeps the first ten of many errors", async () => {
    const { ok } = await openChat()
    const body = bodyOf(await ok("pty_spawn", sh("seq -f 'error: %060g' 300", { until: "exit" })))
    const numbers = body.filter((line) => /^\d+\|/.test(line)).map((line) => Number.parseInt(line, 10))
    expect(numbers).toEqual([11, 12, 13, 14, 15, 16, 17, 18, 19, 20])
  })

  test.each([
    "error[E0308]: mismatched types",
    "src/a.ts(3,1): error TS2322: Type 'string' is not assignable",
    "src/a.ts:3:1 - error TS2322: Type 'string' is not assignable",
    "./main.go:4:2: undefined: x",
    "TypeError: x is not a function",
    "Caused by: java.io.IOException",
    "[ERROR] Failed to execute goal",
    "--- FAIL: TestCart (0.00s)",
    "FAILED tests/test_a.py::test_b - assert 1 == 2",
    "npm error code E404",
    "  3:1  error  'x' is not defined  no-undef",
    "make: *** [Makefile:2: all] Error 1",
    '{"level":"error","msg":"no"}',
    "sh: 1: nope: not found",
    ...[
      "fatal: no",
      "panic: no",
      "thread 'main' panicked at a.rs",
      "Traceback (most recent call last):",
      "npm ERR! no",
    ],
    ...[
      "Exception in thread main",
      "CRITICAL no",
      "CONFLICT (content)",
      "not ok 3",
      "E: no",
      "E   assert 1",
      "Failed to x",
    ],
    ...["✗ a", "✘ a", "✖ a", "× a", "make: *** No rule", "Segmentation fault", "(core dumped)", "undefined reference"],
    ...["No such file or directory", "Permission denied", "RangeError", "ERROR"],
  ])("takes %j for an error, wherever in a block it stands", (line) => {
    // The last has the line cross from one piece of the scan to the next.
    for (const before of ["", "a", "ab", "漢😀é", "😀".repeat(8_186)]) {
      const block = { offset: 5, count: 2, text: `${before}\n${line}\n` }
      expect(errorsIn(block)).toEqual([{ number: 7, text: line }])
      // Among short lines it is found by its hint.
      const amongShort = { offset: 5, count: 9, text: `${before}\n${line}\n${"\n".repeat(7)}` }
      expect(errorsIn(amongShort)).toEqual([{ number: 7, text: line }])
    }
  })

  test.each([
    "Found 0 errors.",
    "gcc -Werror -c src/error.c",
    "✓ handles an error",
    "   Compiling thiserror v1.0.69",
    "test error::tests::display ... ok",
    "a.c:3:1: warning: unused variable",
    "error: null",
  ])("does not take %j for one", (line) => expect(looksLikeError(line)).toBe(false))
})

describe("a long stack trace", () => {
  const shown = (texts: Array<string>) =>
    printedLines({ lines: texts.map((text, index) => ({ number: index + 1, text })), omitted: 0 })

  test("from Node keeps the message and the program's own frame", async () => {
    const { ok } = await openChat()
    const script = `echo 'require("./nope")' > own.cjs; node own.cjs`
    const body = bodyOf(await ok("pty_spawn", sh(script, { name: "s", until: "exit" })))
    expect(body).toContain("Error: Cannot find module './nope'")
    expect(body.filter((line) => line.startsWith("    at "))).toEqual([
      expect.stringContaining("node:"),
      expect.stringContaining("own.cjs:1:1"),
    ])
    expect(await ok("pty_read", { id: "s" })).not.toContain("folded")
  })

  test.each([
    [
      "Vite",
      ["    at own (/app/vite.config.js:2:3)"],
      ["    at async run (file:///app/node_modules/vite/dep.js:5:18)"],
    ],
    ["Java", ["\tat shop.Cart.add(Cart.java:2)"], ["\tat java.base/java.util.ArrayList.forEach(ArrayList.java:1511)"]],
    [
      "Python",
      ['  File "/app/a.py", line 2, in a', "    b()"],
      ['  File "/usr/lib/python3.11/json/decoder.py", line 337, in decode', "    c()", "    ^^^"],
    ],
    [
      "Rust",
      ["   6: shop::add", "             at ./src/main.rs:1:47"],
      ["   5:     0x563830a2f64a - core[c1f1a4ba060b9bfa]::fmt::write"],
    ],
    [
      "Go",
      ["main.add(0x0?)", "\t/app/main.go:2 +0x25"],
      ["net/http.(*conn).serve(0xc0001, {0x6f, 0xc0})", "\t/usr/local/go/src/net/http/server.go:2092 +0x5d0"],
    ],
  ])("in the form of %s keeps its innermost frame and the program's own", (name, own, foreign) => {
    const many = Array(10).fill(foreign).flat()
    const note = (count: number) => expect.stringMatching(`^\\[lines \\d+-\\d+: ${count} stack frames folded\\]$`)
    const kept = name === "Python" ? [note(10), ...own, note(9), ...foreign] : [...foreign, note(9), ...own, note(10)]
    expect(shown(["before", ...many, ...own, ...many, "after"])).toEqual(["before", ...kept, "after"])
  })

  test.each([
    "#3  0x0000555555555149 in add (n=3) at cart.c:4",
    "  at noon we leave",
    "   12: const total = 1",
    "   12: use std::fmt;",
    "   12:     std::cout << total;",
  ])("is not seen in lines like %j", (line) => expect(shown(Array(20).fill(line))).toHaveLength(20))
})

describe("a filter", () => {
  test.each([300, 20_000])("shows the matches among %i lines, and counts the rest", async (count) => {
    const { ok } = await openChat()
    const script = log(count, { 1: "hit a", [count / 2]: "hit b", [count]: "hit c" })
    expect(bodyOf(await ok("pty_spawn", sh(script, { until: "exit", filter: "^hit" })))).toEqual([
      "1| hit a",
      `${count / 2}| hit b`,
      `${count}| hit c`,
      `[filter left out ${count - 3} of ${count} lines]`,
    ])
  })

  test("with too many matches shows both ends of them", async () => {
    const { ok } = await openChat()
    const body = bodyOf(await ok("pty_spawn", sh("seq 20000", { until: "exit", filter: "0$" })))
    expect([body[9], body[10], body[11], body.at(-1)]).toEqual([
      "100| 100",
      "[1960 more matches in lines 101-19709: use pty_read with a pattern]",
      "19710| 19710",
      "[filter left out 18000 of 20000 lines]",
    ])
  })

  test("sees only new lines in a write and a wait, and does not end them", async () => {
    const { ok } = await openChat()
    await ok("pty_spawn", sh("echo hit 1; read a; echo hit 2; echo miss; read a", { name: "s", until: "input" }))
    const reply = await ok("pty_write", { id: "s", text: "go\n", untilPattern: "miss", filter: "hit" })
    expect(bodyOf(reply)).toEqual(["3| hit 2", "[filter left out 2 of 3 lines]"])
    // A match can come before its line's end, and a wait shows an unfinished line again.
    await eventually(async () => expect(await ok("pty_read", { id: "s", view: "screen" })).toContain('cursor="5:1"'))
    const later = await ok("pty_wait", { id: "s", waitMs: 0, filter: "hit" })
    expect(bodyOf(later)).toEqual(["[filter left out 0 of 0 lines]"])
  })

  test("tests the rows of a full-screen program", async () => {
    const { ok } = await openChat()
    const script = String.raw`printf '\033[?1049h\033[Hone\ntwo\nthree'; read a`
    const reply = await ok("pty_spawn", sh(script, { until: "input", filter: "two" }))
    expect(attributesOf(reply).view).toBe("screen")
    expect(bodyOf(reply)).toEqual(["2| two", "[filter left out 2 of 3 lines]"])
  })
})

test("pty_read marks the matches among their context, those of the next page too", async () => {
  const { ok } = await openChat()
  await ok("pty_spawn", sh("seq 9", { name: "s", until: "exit" }))
  const reply = await ok("pty_read", { id: "s", pattern: "[45]", context: 1, limit: 1 })
  expect(bodyOf(reply)).toEqual(["3- 3", "4| 4", "5| 5"])
})
