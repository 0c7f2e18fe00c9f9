import { mkdtempSync, rmSync, statSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { stripVTControlCharacters } from "node:util"
import type { WaitResult, Yard } from "ptyard"
import type { Program, Step } from "./Program.js"

/** How one step's wait ended, against the truth. */
export interface Played {
  readonly step: string
  readonly reason: WaitResult["reason"]
  /** The wait ended before the work was done. */
  readonly isEarly: boolean
  /** From the truth to the wait's end. */
  readonly delayMs: number
  readonly screen: string
}

const limitMs = 30_000

/** Goes through a program's steps, waiting after each for `input`, or for half a second of silence. */
export const play = async (
  yard: Yard,
  { name, start, steps }: Program,
  until: "input" | "idle",
): Promise<Array<Played>> => {
  const directory = mkdtempSync(join(tmpdir(), "ptyard-waits-"))
  const done = join(directory, "done")
  const home = { HOME: directory, HISTFILE: "", NODE_REPL_HISTORY: "" }
  const session = await yard.spawn({
    ...start(directory),
    cwd: directory,
    env: home,
    environment: "minimal",
    size: { cols: 120, rows: 40 },
  })
  const chunks: Array<{ readonly text: string; readonly cursor: number; readonly at: number }> = []
  const recording = (async () => {
    for await (const { text, cursor } of session.stream()) chunks.push({ text, cursor, at: Date.now() })
  })()

  /** When the truth came about, if it has. */
  const timeOf = (truth: Step[1], from: number, typedAt: number): number | undefined => {
    if (truth === undefined) return typedAt
    if (truth === "done") return statSync(done, { throwIfNoEntry: false })?.mtimeMs
    let printed = ""
    for (const { text, at } of chunks.filter(({ cursor }) => cursor > from)) {
      printed += text
      if (truth.test(stripVTControlCharacters(printed))) return at
    }
    return undefined
  }

  const played: Array<Played> = []
  try {
    for (const [input, truth] of steps) {
      rmSync(done, { force: true })
      const [from, typedAt] = [played.length === 0 ? 0 : await session.cursor(), Date.now()]
      const options = { until, timeoutMs: limitMs }
      const { reason } = await (input === undefined
        ? session.wait(options)
        : session.send(typeof input === "string" ? { text: input } : input, options))
      const endedAt = Date.now()
      const { text: screen } = await session.screen()
      await new Promise(setImmediate)
      const isEarly = timeOf(truth, from, typedAt) === undefined
      // The next step must start from the same place, however this wait ended.
      if (isEarly)
        do await session.wait({ until: "idle", idleMs: 200 })
        while (timeOf(truth, from, typedAt) === undefined && Date.now() - typedAt < limitMs)
      if (isEarly) await session.wait({ until: "idle" })
      const delayMs = endedAt - (timeOf(truth, from, typedAt) ?? Infinity)
      played.push({ step: `${name}: ${JSON.stringify(input ?? "start")}`, reason, isEarly, delayMs, screen })
    }
  } finally {
    await session.remove()
    await recording
    rmSync(directory, { recursive: true, force: true, maxRetries: 5 })
  }
  return played
}
