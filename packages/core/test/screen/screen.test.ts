import { describe, expect, it } from "@effect/vitest"
import { version } from "@ptyard/core"
import { arbitraries } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as fc from "fast-check"
import { runs } from "../../../../test/long.js"
import { allLines, rawSession, seed, settle } from "../rig.js"
import { render } from "./rig.js"

describe("lines", () => {
  it.each([
    ["drop escape sequences", "a\x1b[32mb\x1b]0;title\x07\r\n", ["ab"]],
    ["show a progress bar's last state", "get 10%\rget 99%\r\x1b[Kdone\r\nabcdef\rXY\r\n", ["done", "XYcdef"]],
    ["join soft wraps, on the screen and off it", `${"ab ".repeat(20)}c\r\nd`, [`${"ab ".repeat(20)}c`, "d"]],
    ["join a wide character that did not fit", "123456789漢字", ["123456789漢字"]],
    ["turn tabs into spaces, and trim the end", "a\tb \r\n", ["a       b"]],
    ["keep blank lines, but not an empty unfinished one", "a\r\n\r\n\r\n\r\n\r\n", ["a", "", "", "", ""]],
    ["outlast CSI 2J", "a\r\nb\x1b[2J\x1b[Hc", ["a", "b", "c"]],
    ["outlast CSI J from home, and CSI 3J", "a\r\nb\r\nc\r\nd\x1b[H\x1b[J\x1b[3Je", ["a", "b", "c", "d", "e"]],
    ["outlast a reset", "a\r\nb\x1bcc", ["a", "b", "c"]],
    ["outlast CSI S", "a\r\nb\r\nc\x1b[2S\x1b[1;2Hd", ["a", "b", "cd"]],
    ["take nothing from the alternate screen", "a\r\n\x1b[?1049h1\r\n2\r\n3\r\n4\r\n5\x1b[2J\x1b[?1049lb", ["a", "b"]],
    ["scroll out of a region at the top", "\x1b[3Hbar\x1b[1;2ra\r\nb\r\nc\r\nd", ["a", "b", "c", "d", "bar"]],
    ["take no row from above a lower region", "top\x1b[2;3r\x1b[2Ha\r\nb\r\nc", ["top", "b", "c"]],
  ])("%s", async (_, output, lines) => expect((await render([output])).lines).toEqual(lines))

  it("are split at 65,536 units, never inside a pair", async () => {
    const { lines } = await render([`x${"𝄞".repeat(40_000)}\r\n${"y".repeat(65_536)}\r\n${"z".repeat(65_537)}`], {
      cols: 100,
      rows: 5,
    })
    expect(lines.map((line) => line.length)).toEqual([65_535, 14_466, 65_536, 65_536, 1])
  })

  it("are neither lost nor repeated by any resize", () => {
    const size = fc.record({ cols: fc.integer({ min: 2, max: 30 }), rows: fc.integer({ min: 1, max: 8 }) })
    const piece = fc.stringMatching(/^[a-z]{1,25}$/).chain((text) => fc.constantFrom(text, `${text}\r\n`))
    return fc.assert(
      fc.asyncProperty(fc.array(fc.oneof(piece, piece, size), { maxLength: 30, size: "max" }), async (steps) => {
        const text = `${steps.filter((step) => typeof step === "string").join("")}.`
        expect((await render([...steps, "."])).lines).toEqual(text.split("\r\n"))
      }),
      { seed, numRuns: 50 },
    )
  })
})

it("gives the same text, lines and screen for any chunking of the same bytes", () =>
  fc.assert(
    fc.asyncProperty(
      arbitraries.chunked(arbitraries.outputBytes),
      arbitraries.size,
      async ({ whole, chunks }, size) => {
        expect(await render(chunks, size)).toEqual(await render([whole], size))
      },
    ),
    { seed, numRuns: runs(60) },
  ))

it("gives the screen's text, cursor, title and modes", async () => {
  const { screen } = await render(["\x1b]2;hello\x07\x1b[?1049;1;2004h😀b  \r\n\r\n\x1b[1;3H\x1b[C"])
  expect(screen).toEqual({
    text: "😀b",
    cursor: { row: 0, column: 3 },
    title: "hello",
    modes: { alternateScreen: true, applicationCursorKeys: true, bracketedPaste: true },
  })
})

it("measures characters by current Unicode", async () => {
  expect((await render(["🫠e\u0301한"])).screen.cursor.column).toBe(5)
})

it("bounds repeat counts, and the accents on one character", async () => {
  const repeats = [..."STLMIZ@PX"].map((final) => `\x1b[2000000000${final}`).join("")
  const { lines } = await render([`${repeats}\x1bcx\x1b[2000000000b\r\ne${"\u0301".repeat(5_000)}\x1b[2000000000b`])
  expect(lines.find((line) => line.startsWith("x"))).toBe("x".repeat(1_001))
  expect(lines.at(-1).length).toBeLessThanOrEqual(5_001)
})

it.scopedLive("pauses the program and lets the event loop turn while it works through costly output", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession({ size: { cols: 1_000, rows: 200 } })
    program.print(`${"\x1b[200T".repeat(60)}done`)
    expect(program.paused).toBe(true)
    expect((yield* session.screen).text).toBe("done")
    expect(program.paused).toBe(false)
  }),
)

describe("queries", () => {
  it.scoped.each([
    ["the cursor's position", "abc\x1b[6n", "\x1b[1;4R"],
    ["the cursor's position after a full row", `${"x".repeat(80)}\x1b[6n`, "\x1b[1;80R"],
    ["the cursor's position within margins", "\x1b[5;10r\x1b[?6h\x1b[2;3H\x1b[?6n", "\x1b[?2;3R"],
    ["the status", "\x1b[5n", "\x1b[0n"],
    ["the pen", "\x1b[1;48;2;1;2;3m\x1bP$qm\x1b\\", "\x1bP1$r0;48;2;1;2;3;1m\x1b\\"],
    ["the cursor's style", "\x1b[5 q\x1bP$q q\x1b\\", "\x1bP1$r5 q\x1b\\"],
    ["the margins", "\x1bP$qr\x1b\\", "\x1bP1$r1;24r\x1b\\"],
    ["true colour", "\x1bP+q524742\x1b\\", "\x1bP1+r524742=38\x1b\\"],
    ["a flag", "\x1bP+q5463\x1b\\", "\x1bP1+r5463\x1b\\"],
    ["a capability that it lacks", "\x1bP+q4D73\x1b\\", "\x1bP0+r4D73\x1b\\"],
    ["a capability whose name is text", "\x1bP+qrm x\x1b\\", "\x1bP0+r\x1b\\"],
    ["device attributes", "\x1b[c", "\x1b[?1;2c"],
    ["a mode", "\x1b[?2004h\x1b[?2004$p", "\x1b[?2004;1$y"],
    ["the size", "\x1b[18t", "\x1b[8;24;80t"],
    ["the size in pixels", "\x1b[14t", "\x1b[4;480;800t"],
    ["a cell's size", "\x1b[16t", "\x1b[6;20;10t"],
    ["the terminal's name", "\x1b[>q", `\x1bP>|ptyard(${version})\x1b\\`],
    ["kitty's flags", "\x1b[>1u\x1b[>8u\x1b[<u\x1b[=4;2u\x1b[?u", "\x1b[?5u"],
    ["kitty's flags, which each screen has its own of", "\x1b[>1u\x1b[?1049h\x1b[?u", "\x1b[?0u"],
    ["modifyOtherKeys", "\x1b[>4;2m\x1b[?4m", "\x1b[>4;2m"],
    ["the background", "\x1b]11;?\x07", "\x1b]11;rgb:0000/0000/0000\x1b\\"],
    ["a palette colour", "\x1b]4;208;?\x07", "\x1b]4;208;rgb:ffff/8787/0000\x1b\\"],
    ["a colour that it set", "\x1b]10;#123456\x07\x1b]10;?\x07", "\x1b]10;rgb:1212/3434/5656\x1b\\"],
  ])("are answered once: %s", ([, query, answer]) =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      for (const character of query) program.print(character)
      yield* program.until(() => program.input !== "")
      yield* Effect.all([session.screen, session.lines(), session.read(), session.write("|")])
      expect(program.input).toBe(`${answer}|`)
    }),
  )

  it.scoped("are answered once even if the driver brings more output whenever it is called", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      const more = ["b", "c\x1b[5n"]
      Object.defineProperty(program, "reader", { get: () => [program.print(more.shift() ?? ""), { state: "busy" }][1] })
      program.print("a\x1b[5n-\x1b[5n")
      yield* settle
      expect([yield* allLines(session), program.input]).toEqual([["a-bc"], "\x1b[0n".repeat(3)])
    }),
  )

  it.scoped("go unanswered with the screen off, where lines, search and patterns name the option", () =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession({ screen: "off" })
      program.print("\x1b[6n\x1b[?1h")
      yield* session.type({ keys: ["Up"] })
      expect(program.input).toBe("\x1b[A")
      for (const operation of [
        session.screen,
        session.lines(),
        session.search({ pattern: "a" }),
        session.wait({ pattern: "a" }),
      ])
        expect(yield* Effect.flip(operation)).toMatchObject({
          _tag: "ScreenOffError",
          message: expect.stringContaining('screen: "live"'),
        })
    }),
  )
})
