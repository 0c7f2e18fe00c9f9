// The verdict on input, held to recordings of real programs. `bench/waits/record.ts` makes them.
import { readFileSync } from "node:fs"
import * as fc from "fast-check"
import { describe, expect, it } from "vitest"
import * as cues from "../../packages/core/src/dialogue/cues.js"
import { rules } from "../../packages/core/src/dialogue/verdict.js"
import { isLong, someOf } from "../long.js"
import { recordings, withOutput } from "./recordings.js"
import { type Replayed, replay } from "./replay.js"
import { rewording } from "./reword.js"
import { unresolved } from "./unresolved.js"

const seed = 20_240_607

/** The steps that did not end as `input` after their work, and how they ended instead. */
const misses = (replayed: ReadonlyArray<Replayed>) =>
  Object.fromEntries(
    replayed
      .filter(({ reason, delayMs }) => reason !== "input" || delayMs < 0)
      .map(({ step, reason }) => [step, reason === "input" ? "early" : reason]),
  )

describe.concurrent.each([
  ["with the kernel", true],
  ["without it, as on macOS", false],
] as const)("%s", (_, kernel) => {
  const expected = (events) => {
    const steps = events.filter(([, kind]) => kind === "done").map(([, , step]) => step)
    expect(steps).not.toEqual([])
    const known = Object.entries(unresolved[kernel ? "withKernel" : "withoutKernel"])
    return Object.fromEntries(known.filter(([step]) => steps.includes(step)))
  }

  // Without the kernel each wait probes for longer, so CI takes all the faults and a part of the others.
  const isFault = ({ name }) => name.startsWith("faults")
  const others = recordings.filter((one) => !isFault(one))
  const chosen = [...recordings.filter(isFault), ...someOf(others, kernel ? 1 : 3)]

  it.for(chosen)("each step of $name ends as `input`, once its work is done", async ({ events }) =>
    expect(misses(await replay(events, { kernel }))).toEqual(expected(events)),
  )

  // With the kernel, a program that blocks in a plain read is judged without a look at its text.
  const readsScreen = ({ events }) =>
    !kernel || events.some(([, kind, reader]) => kind === "reader" && reader.surroundings?.isAlone === false)

  const isWordy = ({ name }) => isLong || /^faults|ink|clack/.test(name)

  it.for(recordings.filter(isWordy).filter(readsScreen))(
    "no rewording of $name changes how a step ends",
    ({ name, events }) => {
      const typed = events.flatMap(([, kind, text]) => (kind === "typed" ? text : [])).join("\n")
      const law = fc.asyncProperty(rewording, async ({ apply }) => {
        const reworded = withOutput(events, (output) => apply(output, typed))
        expect(misses(await replay(reworded, { kernel }))).toEqual(expected(events))
      })
      const numRuns = isLong ? 3 : 1
      return fc.assert(law, { seed: seed + name.length + Number(kernel), numRuns, endOnFailure: true })
    },
  )
})

const prompts = [
  ...["$ ", "me@box:~/testing$ ", "vm% ", ">>> ", "... ", "(gdb) ", "In [3]: ", "db=# ", "C:\\>", "--More--(12%)"],
  ...["Password:", "Overwrite? [y/N] ", "Installing 3 packages, continue (Y/n) ", "package name: (app) "],
  ...["Billing address: ", "Rating (1-5): ", "Continuer (o/n) ", "请输入姓名：", "ما اسمك؟ "],
]
const reports = [
  ...["Loading... ", "50% ", "Receiving objects:  45% (9/20) ", "done", "[#####     ] ", "#####", "[====>"],
  ...["[INFO] ", "Compiling a.c (3 MB) ", "Type checking", "Press releases to publish", ""],
]

it("tells prompts from other unfinished lines by their punctuation", () =>
  expect([...prompts, ...reports].filter(cues.isPrompt)).toEqual(prompts))

it("finds the same structure in a line, whatever its words", () => {
  const { isPrompt, isQuestion, isOpenQuestion, isCommandPrompt, hasSpinner, hasCount, hasEllipsis } = cues
  const structure = (line: string) =>
    [isPrompt, isQuestion, isOpenQuestion, isCommandPrompt, hasSpinner, hasCount, hasEllipsis].map((cue) => cue(line))
  const law = fc.property(fc.constantFrom(...prompts, ...reports), rewording, (line, { apply }) => {
    expect(structure(apply(line))).toEqual(structure(line))
  })
  fc.assert(law, { seed, numRuns: 1_000 })
})

it("has the table that the manual shows", () => {
  const manual = readFileSync(new URL("../../docs/waiting.md", import.meta.url), "utf8")
  const rows = rules.map(({ because, seen, says }) => `| \`${because}\` | ${seen} | ${says} |`)
  expect(manual.match(/^\| `[a-z-]+` \|.*\| (?:waiting|working|stopped|unknown) \|/gm)).toEqual(rows)
})
