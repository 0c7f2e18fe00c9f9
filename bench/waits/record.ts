// record.ts [NAME...]: plays real programs, and writes the recordings that test/waits replays.
import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { open } from "ptyard"
import { root } from "../../scripts/workspace.js"
import { faults } from "./faults.js"
import { nodePrograms } from "./nodePrograms.js"
import type { Program } from "./Program.js"
import { type Played, play, whenPrinted } from "./play.js"
import { programs } from "./programs.js"
import { unseen } from "./unseen.js"

const sets = { familiar: [...programs, ...nodePrograms], faults, unseen }

/** Puts each step's truth among the events, as the time at which its work was done. */
const withTruths = (recording: string, { steps }: Program, played: ReadonlyArray<Played>): string => {
  const [header, ...events] = recording
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
  const starts = played.map(({ typedAt }) => typedAt - header.startedAt)
  const truths = played.map(({ step, doneAt = 0 }, index) => {
    const [input, truth] = steps[index] ?? []
    const [start = 0, end = Infinity] = starts.slice(index)
    const own = events.filter(([at]) => (input === undefined || at >= start) && at < end)
    const chunks = own.filter(([, kind]) => kind === "output").map(([at, , text]) => ({ at, text }))
    const at = (truth instanceof RegExp ? whenPrinted(truth, chunks) : undefined) ?? doneAt - header.startedAt
    return [Math.max(own.findLast(([, kind]) => kind === "typed")?.[0] ?? 0, Math.floor(at)), "done", step]
  })
  const lines = [header, ...[...events, ...truths].sort(([one], [other]) => one - other)]
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("")
}

const names = process.argv.slice(2)
await using yard = await open()
for (const [set, all] of Object.entries(sets))
  for (const program of all.filter(({ name }) => names.length === 0 || names.includes(name) || names.includes(set))) {
    const folder = join(root, "test/waits/recorded", set)
    const file = join(folder, `${program.name.toLowerCase().replace(/[^\w.]+/g, "-")}.jsonl`)
    mkdirSync(folder, { recursive: true })
    const played = await play(yard, program, "input", (text, steps) => {
      const unfinished = steps.find(({ doneAt }) => doneAt === undefined)
      if (unfinished === undefined) return writeFileSync(file, withTruths(text, program, steps))
      console.error(`Not recorded, since this step's truth never came: ${unfinished.step}\n${unfinished.screen}`)
      process.exitCode = 1
    })
    for (const { step, reason, because, isEarly, delayMs } of played)
      console.log(`${reason} (${because})${isEarly ? ", early" : ` after ${Math.round(delayMs)} ms`}: ${step}`)
  }
