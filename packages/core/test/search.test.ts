import { spawnSync } from "node:child_process"
import { expect, it } from "@effect/vitest"
import { Search } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as fc from "fast-check"
import { runs } from "../../../test/long.js"
import { patternOfRegExp } from "../src/search/literal.js"
import { rawSession, run, seed } from "./rig.js"

const withLines = (lines, rules = {}) =>
  Effect.map(rawSession(rules), ({ session, program }) => {
    program.print(lines.map((line) => `${line}\r\n`).join(""))
    return session
  })

const numbersOf = ({ matches }) => matches.map(({ number }) => number)

const { pattern } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(
      ..."abAB1_- .}]",
      "\\.",
      "\\w",
      "\\W",
      "\\s",
      "[ab]",
      "[^a]",
      "[a-b1]",
      "[]a]",
      "[a-]",
      "[\\.]",
      "[[:upper:]]",
      "[^[:alnum:]_]",
    ),
    tie("pattern").map((inner) => `(${inner})`),
  ),
  piece: fc.oneof(
    {
      weight: 5,
      arbitrary: fc
        .tuple(tie("atom"), fc.constantFrom("", "", "", "*", "+", "?", "{2}", "{1,2}", "{,1}", "{2,}", "+?"))
        .map((parts) => parts.join("")),
    },
    fc.constantFrom("\\<", "\\>", "\\b"),
  ),
  pattern: fc
    .array(fc.array(tie("piece"), { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 })
    .map((branches) => branches.map((pieces) => pieces.join("")).join("|")),
}))

it("agrees with grep -E", () => {
  const anchored = fc.tuple(fc.constantFrom("", "^"), pattern, fc.constantFrom("", "$")).map((parts) => parts.join(""))
  const lines = fc.array(
    fc.stringMatching(/^[abAB1_. \\\]}-]{0,8}$/).map((line) => line.trimEnd()),
    { minLength: 20, maxLength: 30 },
  )
  return fc.assert(
    fc.asyncProperty(anchored, lines, fc.boolean(), async (pattern, lines, ignoreCase) => {
      // With -i, grep reads [:upper:] as [:alpha:] and so do we.
      const grep = spawnSync("grep", [ignoreCase ? "-Ein" : "-En", "-e", pattern], {
        input: `${lines.join("\n")}\n`,
        env: { ...process.env, LC_ALL: "C" },
      })
      expect(grep.status).toBeLessThan(2)
      const expected = [...grep.stdout.toString().matchAll(/^\d+/gm)].map(Number)
      expect(
        numbersOf(await run(Effect.flatMap(withLines(lines), (session) => session.search({ pattern, ignoreCase })))),
      ).toEqual(expected)
    }),
    { seed, numRuns: runs(60) },
  )
})

it.each([
  ["\\d+", "a 42", true],
  ["[\\d,]+$", "1,2", true],
  ["\\w", "é", false],
  ["\\<a\\>", "<a>", true],
  ["\\<a\\>", "ba", false],
  ["\\<-", "a-", false],
  ["a{x", "a{x", true],
  ["a)", "a)", true],
  ["*.txt", "a.txt", true],
  ["^.$", "😀", true],
  ["error|warn", "a warning", true],
  ["a\\|b", "a", false],
  ["", "", true],
])("tests %j against %j as %j", (pattern, line, expected) => {
  expect(Either.getOrThrow(Search.default.compile(pattern, false)).test(line)).toBe(expected)
})

it.each([
  ["(a)\\1", "Unsupported", "back-reference"],
  ["a(?=b)", "Unsupported", "look-around"],
  ["(?<!a)b", "Unsupported", "look-around"],
  ["a\\nb", "Unsupported", "\\n"],
  ["[:digit:]", "Unsupported", "[[:digit:]]"],
  ["(a", "Syntax", "("],
  ["[a", "Syntax", "["],
  ["[z-a]", "Syntax", "z-a"],
  ["a\\", "Syntax", "end"],
  ["a{3,1}", "Syntax", "{3,1}"],
  ["(a{100}){100}", "TooComplex", "too large"],
  ["a".repeat(501), "TooLong", "500"],
])("refuses %j, and says why", (pattern, reason, cause) => {
  expect(Search.default.compile(pattern, false).left).toMatchObject({
    _tag: "PatternError",
    reason,
    message: expect.stringContaining(cause),
  })
})

it.scopedLive("pages its matches from either end, with their place in the line and their context", () =>
  Effect.gen(function* () {
    const session = yield* withLines(Array.from({ length: 100 }, (_, index) => `n ${index + 1}`))
    const search = (options) => session.search({ pattern: "[0-9]0$", ...options })
    expect(yield* search({ offset: 1, limit: 1, context: 1 })).toEqual({
      matches: [
        {
          number: 20,
          text: "n 20",
          start: 2,
          end: 4,
          before: [{ number: 19, text: "n 19" }],
          after: [{ number: 21, text: "n 21" }],
        },
      ],
      nextOffset: 2,
      complete: true,
      dropped: 0,
      skipped: 0,
      stoppedAt: undefined,
    })
    const last = yield* search({ offset: -3, limit: 2 })
    expect([numbersOf(last), last.nextOffset]).toEqual([[80, 90], 9])
    expect((yield* search({ offset: 9 })).nextOffset).toBeUndefined()
  }),
)

it.scopedLive("never lets dropped lines, or a line too long for the pattern, pass for no match", () =>
  Effect.gen(function* () {
    const rolled = yield* withLines(
      Array.from({ length: 5_000 }, (_, index) => `${index + 1}`),
      { maxOutput: 500 },
    )
    expect(yield* rolled.search({ pattern: "^1234$" })).toMatchObject({ matches: [], complete: false, dropped: 4_877 })
    const long = yield* withLines(["ab".repeat(30_000)])
    expect(yield* long.search({ pattern: "^.*(a|b).{200}[yz]$" })).toMatchObject({
      matches: [],
      complete: false,
      skipped: 1,
    })
    expect(yield* long.search({ pattern: "(ab)+$" })).toMatchObject({
      matches: [{ start: 0, end: 60_000 }],
      complete: true,
    })
  }),
)

it("stops when its time is spent, and says where", async () => {
  const block = { offset: 0, count: 2_000, text: `${"x".repeat(300)}\n`.repeat(2_000) }
  const source = { start: 0, total: block.count, read: () => Effect.succeed(block) }
  const slow = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5) === "ok"
  const result = await run(Search.default.search(source, { maxLine: 1_000, mayMatch: () => true, test: slow }, {}))
  expect(result).toMatchObject({ matches: [], complete: false, stoppedAt: expect.any(Number) })
})

it("reads a RegExp's list in brackets as JavaScript does", () => {
  const pieces = fc.constantFrom(..."ad+.:=^-[", "\\]", "\\[", "\\^", "\\-", "\\\\", "\\d", "\\.", "é")
  const characters = [..."adbA5+,.:=^-[]\\_é"]
  const examples = ["+\\^-", "\\-^", "\\\\d", "\\[:", "+-\\]"].map((list) => [[list]] as [Array<string>])
  const agrees = (list) => {
    const made = Either.try(() => new RegExp(`^[${list.join("")}]$`))
    fc.pre(Either.isRight(made))
    const native = Either.getOrThrow(made)
    const source = Either.getOrThrow(patternOfRegExp(native))
    // This is refused, as a mistake for a class such as [[:digit:]].
    fc.pre(!/\[:[a-z]+:\]/.test(source))
    const ours = Either.getOrThrow(Search.default.compile(source, false))
    expect(characters.filter((one) => ours.test(one))).toEqual(characters.filter((one) => native.test(one)))
  }
  fc.assert(fc.property(fc.array(pieces, { minLength: 1, maxLength: 5 }), agrees), { seed, examples, numRuns: 500 })
})

it.each([
  [/a+?b{2,}?/, "a+b{2,}"],
  [/a}?/, "a}?"],
])("takes only the mark of a lazy repeat out of %s", (regExp, pattern) => {
  expect(patternOfRegExp(regExp)).toEqual(Either.right(pattern))
})

it.scopedLive("says that a search is incomplete if a match might cross the split of a long line", () =>
  Effect.gen(function* () {
    for (const before of ["x".repeat(65_533), "x".repeat(65_530), `${"x".repeat(65_528)}😀`]) {
      const session = yield* withLines(["short", `${before}fatal error`, ..."after".repeat(9)])
      for (const pattern of ["fatal error", "fat.*ror$"])
        expect(yield* session.search({ pattern })).toMatchObject({ matches: [], complete: false, skipped: 1 })
    }
    const whole = yield* withLines(["x".repeat(65_534), "x".repeat(65_534), ..."after".repeat(9)])
    expect(yield* whole.search({ pattern: "fatal error" })).toMatchObject({ matches: [], complete: true })
  }),
)
