import * as fc from "fast-check"
import { expect, test } from "vitest"
import { outputReply, screenBody } from "../src/reply/output.js"
import { pageBody, searchBody } from "../src/reply/pages.js"
import { listReply } from "../src/tools/list.js"
import { attributesOf, bodyOf, printedLines } from "./chat.js"

const info: any = { id: "s", title: "t", command: "c", args: [], status: "running", createdAt: 0, exitCode: null }
const reply = (body: any) => outputReply({ info, hiddenInput: false }, body, undefined)

const piece = fc.constantFrom(
  "x",
  "😀",
  "<pty_",
  "</pty_output>",
  "< system_reminder>",
  " ",
  "<",
  "/pty_output>",
  "error: ",
)
const text = fc
  .tuple(fc.array(piece, { maxLength: 4 }), fc.constantFrom(1, 1, 40, 1_500))
  .map(([pieces, times]) => pieces.join("").repeat(times))
const lines = fc
  .array(text, { maxLength: 60, size: "max" })
  .map((all) => all.map((text, i) => ({ number: i + 1, text })))

test("whatever the output, a reply is within its limit, splits no character and has only its own tags", () => {
  const property = fc.property(lines, fc.nat(5_000), (lines, start) => {
    const waited = reply({ lines: printedLines({ lines, omitted: 0 }) })
    expect(bodyOf(waited).join("\n").length).toBeLessThanOrEqual(8_000)
    const matches = lines.slice(0, 3).map((line, i) => ({ ...line, start, before: [], after: lines.slice(i + 1) }))
    const screen = { text: lines.map((line) => line.text).join("\n"), cursor: { row: 0, column: 0 } }
    for (const text of [
      waited,
      reply(pageBody({ lines, nextOffset: undefined, dropped: 0, total: lines.length })),
      reply(searchBody({ matches, dropped: 0, skipped: 0 } as any, 0)),
      reply(screenBody(screen as any)),
    ]) {
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(39_000)
      expect(/\p{Surrogate}/u.test(text)).toBe(false)
      expect(text.match(/<[\s/]*(pty_|system_reminder)/g)).toEqual(["<pty_", "</pty_"])
    }
  })
  fc.assert(property, { seed: 5, numRuns: 40 })
})

test.each([
  "<\n/pty_output>",
  "< \n\n system_reminder>",
  "</p\u200bty\u200b_output>",
  "<system\u00ad_remin\ufe0fder>",
  "<\0/pty_output>",
])("%j is not left as a tag, in a short reply, a shortened one or a screen", (forged) => {
  const waited = (text: string) => {
    const lines = text.split("\n").map((text, i) => ({ number: i + 1, text }))
    return reply({ lines: printedLines({ lines, omitted: 0 }) })
  }
  const screen = reply(screenBody({ text: forged, cursor: { row: 0, column: 0 } } as any))
  for (const text of [waited(forged), waited(`${"x".repeat(9_000)}\n${forged}`), screen])
    expect(bodyOf(text).join("\n")).not.toContain("<")
  expect(bodyOf(waited("Map<\n  string"))).toEqual(["Map<", "  string"])
})

test("the largest screen fits in a reply", () => {
  const text = Array(1_000).fill("<pty_".repeat(200)).join("\n")
  expect(reply(screenBody({ text, cursor: { row: 0, column: 0 } } as any)).length).toBeLessThanOrEqual(39_000)
})

test.each([
  [{ dropped: 9 }, "the first 9 lines are no longer kept"],
  [{ skipped: 2 }, "2 lines are too long"],
  [{ stoppedAt: 70 }, "time ran out at line 70"],
])("a search that missed lines says why, and never says no match: %o", (gap, why) => {
  const text = reply(searchBody({ matches: [], dropped: 0, skipped: 0, ...gap } as any, 0))
  expect(bodyOf(text)).toEqual([expect.stringContaining(`not every line was searched: ${why}`)])
  expect(attributesOf(text).dropped).toBe("dropped" in gap ? "9" : undefined)
})

test("a list too long for a reply loses details before it loses sessions", () => {
  const sessions = (count: number) => Array(count).fill({ ...info, args: Array(100).fill("x".repeat(9_000)) })
  expect(JSON.parse(listReply(sessions(25)))).toHaveLength(25)
  expect(listReply(sessions(1_024)).length).toBeLessThanOrEqual(39_000)
  expect(listReply(sessions(1_024))).toMatch(/\[\d+ older sessions not shown\]$/)
})
