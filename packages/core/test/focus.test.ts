import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { begin, rawSession } from "./rig.js"

const styled = (style: string, text: string) => `\x1b[${style}m${text}\x1b[m`

/** What a key gives the focus, in a program that answers it with the second picture. */
const focusAfter = (key: string, before: string, after: string, pattern = "Pick") =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession()
    program.print(before)
    const sending = yield* begin(session.send({ keys: [key] }, { pattern }))
    program.print(`\x1b[H\x1b[J${after}`)
    return (yield* sending.result).focus
  })

const names = ["Router", "Pinia", "Vitest", "ESLint"]

describe.each([
  ["not dim", "0", "2"],
  ["bold", "1", "0"],
  ["underlined", "4", "0"],
  ["italic", "3", "0"],
  ["coloured", "36", "0"],
  ["of another colour", "32", "34"],
  ["not grey", "0", "90"],
  ["inverse", "7", "0"],
  ["dim", "2", "0"],
])("a focus that is %s", (_, focused, other) => {
  const entries = (count: number, at: number) =>
    names.slice(0, count).map((name, index) => styled(index === at ? focused : other, name))

  it.scoped.each([
    ["Down", 4, 0, 1],
    ["Up", 4, 2, 1],
    ["Down", 4, 3, 0],
    ["j", 4, 1, 2],
    // Of only two entries, the one that stands out is taken to have the focus.
    ...(focused === "2"
      ? []
      : [
          ["Down", 2, 0, 1],
          ["Up", 2, 1, 0],
        ]),
  ])("is named after %s in a list of %i, from %i to %i", ([key, count, from, to]) =>
    Effect.gen(function* () {
      const list = (at: number) => ["Pick one:", ...entries(count, at), ""].join("\r\n")
      expect(yield* focusAfter(key, list(from), list(to))).toEqual({ row: to + 1, text: names[to] })
    }),
  )

  it.scoped("is named among the buttons of a row", () =>
    Effect.gen(function* () {
      const row = (at: number) => `Pick one:\r\n${entries(3, at).join(" / ")}`
      expect(yield* focusAfter("Right", row(0), row(1), "Vitest")).toEqual({ row: 1, text: "Pinia" })
      expect(yield* focusAfter("Left", row(1), row(0), "Vitest")).toEqual({ row: 1, text: "Router" })
    }),
  )
})

it.scoped("names nothing if the text changed, nothing did, or the focus only left", () =>
  Effect.gen(function* () {
    const bold = `Pick ${styled("1", "one")}`
    for (const after of [`Pick ${styled("4", "two")}`, bold, "Pick one"])
      expect(yield* focusAfter("Tab", bold, after)).toBeUndefined()
  }),
)
