import { expect, test } from "vitest"
import { attributesOf, bodyOf, openChat, sh } from "./chat.js"

/** Reads the output of a script that has ended. */
const reader = async (script: string) => {
  const { ok } = await openChat()
  await ok("pty_spawn", sh(script, { name: "s", until: "exit", waitMs: 100_000 }))
  return (args: object = {}) => ok("pty_read", { id: "s", ...args })
}

test("lines are numbered from 1, 500 to a page, and a negative offset counts from the end", async () => {
  const read = await reader("seq 12000")
  const first = await read()
  expect(attributesOf(first)).toEqual({ id: "s", status: "exited", exit_code: "0", next_offset: "500" })
  expect([bodyOf(first)[0], bodyOf(first).at(-1)]).toEqual(["1| 1", "500| 500"])
  expect(bodyOf(await read({ offset: 11_000, limit: 1 }))).toEqual(["11001| 11001"])
  const tail = await read({ offset: -2 })
  expect(bodyOf(tail)).toEqual(["11999| 11999", "12000| 12000"])
  expect(attributesOf(tail).next_offset).toBeUndefined()
  expect(bodyOf(await read({ offset: 20_000 }))).toEqual(["[no lines here: there are 12000]"])
})

test.each([
  ["lines", {}],
  ["raw lines", { view: "raw" }],
  ["matches", { pattern: "0" }],
  ["matches counted from the end", { pattern: "0", offset: -1_000 }],
])("following next_offset through %s too long for one reply gives each once", async (_, args) => {
  const read = await reader("seq -f %01000g 120")
  const seen: Array<number> = []
  for (let more: object | undefined = {}; more !== undefined; ) {
    const reply = await read({ ...args, ...more })
    seen.push(...bodyOf(reply).map((line) => Number.parseInt(line, 10)))
    const next = attributesOf(reply).next_offset
    more = next === undefined ? undefined : { offset: Number(next) }
  }
  expect(seen).toEqual(Array.from({ length: 120 }, (_, index) => index + 1))
})

test("a search takes case, context and an offset in matches", async () => {
  const read = await reader("printf '%s\\n' a Error b error c d e error")
  expect(bodyOf(await read({ pattern: "error" }))).toEqual(["4| error", "8| error"])
  expect(bodyOf(await read({ pattern: "error", offset: 1 }))).toEqual(["8| error"])
  const around = await read({ pattern: "error", ignoreCase: true, context: 1, limit: 2 })
  expect(bodyOf(around)).toEqual(["1- a", "2| Error", "3- b", "4| error", "5- c"])
  expect(attributesOf(around).next_offset).toBe("2")
  expect(bodyOf(await read({ pattern: "warning" }))).toEqual(["[no match]"])
})

test("a long line is cut with a mark, and a search shows the part that matched", async () => {
  const read = await reader("printf '%09000dNEEDLE%09000d\\n' 0 0")
  expect(bodyOf(await read())).toEqual([
    `1| ${"0".repeat(2_000)}…[16006 chars cut]`,
    expect.stringContaining('view="raw"'),
  ])
  expect(bodyOf(await read({ pattern: "NEEDLE" }))[0]).toMatch(
    /^1\| \[8500 chars cut\]…0{500}NEEDLE0+…\[7506 chars cut\]$/,
  )
})

test("the raw view pages through all of an output that has no newlines", async () => {
  const read = await reader("seq -s é😀 20000 | tr -d '\\n'")
  const pieces: Array<string> = []
  for (let offset: string | undefined = "0"; offset !== undefined; ) {
    const reply = await read({ view: "raw", offset: Number(offset) })
    expect(reply).not.toMatch(/\p{Surrogate}/u)
    pieces.push(...bodyOf(reply).map((line) => line.replace(/^\d+\| |…\[continues\]$/g, "")))
    offset = attributesOf(reply).next_offset
  }
  expect(pieces.join("") === Array.from({ length: 20_000 }, (_, index) => index + 1).join("é😀")).toBe(true)
  expect(bodyOf(await read({ view: "raw", offset: -1 }))).toEqual([expect.stringMatching(/😀20000$/)])
})

test("a match whose context cannot fit is shown with less", async () => {
  const read = await reader("seq -f %02000g 201")
  expect(await read({ pattern: "0101$", context: 100 })).toContain("\n101| ")
})

test("the three views show the same output as lines, as a screen and as it came", async () => {
  const read = await reader("printf '10%%\\r\\033[32mdone\\033[0m\\n'")
  expect(bodyOf(await read())).toEqual(["1| done"])
  expect(bodyOf(await read({ view: "raw" }))).toEqual(["1| 10%\r\x1b[32mdone\x1b[0m"])
  const screen = await read({ view: "screen" })
  expect(attributesOf(screen)).toMatchObject({ view: "screen", cursor: "2:1" })
  expect(bodyOf(screen)).toEqual(["done"])
})

test("line 1234 of 600,000 is still found", async () => {
  const read = await reader("seq 600000")
  expect(bodyOf(await read({ pattern: "^1234$" }))[0]).toBe("1234| 1234")
})

test("a pattern that would make another engine backtrack for ever finds no match", async () => {
  const read = await reader("printf '%040dx\\n' 0")
  expect(bodyOf(await read({ pattern: "^(\\d+,?)+$" }))).toEqual(["[no match]"])
})

test("pages fit a host that cuts at 40,000 bytes, and together hold every line", async () => {
  const { ok } = await openChat()
  await ok("pty_spawn", sh(`seq -f '${"漢".repeat(40)}%g' 900`, { name: "s", until: "exit" }))
  const numbers: Array<number> = []
  for (let offset = 0; !Number.isNaN(offset); ) {
    const page = await ok("pty_read", { id: "s", offset })
    expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThan(40_000)
    numbers.push(...bodyOf(page).map((line) => Number.parseInt(line, 10)))
    offset = Number(attributesOf(page).next_offset)
  }
  expect(numbers).toEqual(Array.from({ length: 900 }, (_, index) => index + 1))
})
