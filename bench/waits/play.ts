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
  readonly because: string
  /** The wait ended before the work was done. */
  readonly isEarly: boolean
  /** From the truth to the wait's end. */
  readonly delayMs: number
  /** When the step began, and when the truth came about, by the wall clock. */
  readonly typedAt: number
  readonly doneAt: number | undefined
  readonly screen: string
}

const limitMs = 30_000

/** When the chunk came with which the output first showed this, if it has. */
export const whenPrinted = (
  truth: RegExp,
  chunks: ReadonlyArray<{ readonly text: string; readonly at: number }>,
): number | undefined => {
  let printed = ""
  return chunks.find(({ text }) => {
    printed += text
    return truth.test(stripVTControlCharacters(printed))
  })?.at
}

/** Goes through a program's steps, waiting after each for `input`, or for half a second of silence. `keep` asks for a recording. */
export const play = async (
  yard: Yard,
  { name, start, steps }: Program,
  until: "input" | "idle",
  keep?: (recording: string, played: ReadonlyArray<Played>) => void,
): Promise<Array<Played>> => {
  const directory = mkdtempSync(join(tmpdir(), "ptyard-waits-"))
  const done = join(directory, "done")
  const home = { HOME: directory, HISTFILE: "", NODE_REPL_HISTORY: "" }
  const options = start(directory)
  const session = await yard.spawn({
    ...options,
    cwd: directory,
    env: { ...home, ...options.env },
    environment: "minimal",
    size: { cols: 120, rows: 40 },
    recordWaits: keep !== undefined,
  })
  const chunks: Array<{ readonly text: string; readonly cursor: number; readonly at: number }> = []
  const recording = (async () => {
    for await (const { text, cursor } of session.stream()) chunks.push({ text, cursor, at: Date.now() })
  })()

  /** When the truth came about, if it has. */
  const timeOf = (truth: Step[1], from: number, typedAt: number): number | undefined => {
    if (truth === undefined) return typedAt
    if (truth === "done") return statSync(done, { throwIfNoEntry: false })?.mtimeMs
    return whenPrinted(
      truth,
      chunks.filter(({ cursor }) => cursor > from),
    )
  }

  const played: Array<Played> = []
  try {
    for (const [input, truth] of steps) {
      rmSync(done, { force: true })
      const [from, typedAt] = [played.length === 0 ? 0 : await session.cursor(), Date.now()]
      const wait = { until, timeoutMs: limitMs }
      const { reason, because } = await (input === undefined
        ? session.wait(wait)
        : session.send(typeof input === "string" ? { text: input } : input, wait))
      const endedAt = Date.now()
      const { text: screen } = await session.screen()
      await new Promise(setImmediate)
      const isEarly = timeOf(truth, from, typedAt) === undefined
      // The next step must start from the same place, however this wait ended.
      if (isEarly)
        do await session.wait({ until: "idle", idleMs: 200 })
        while (timeOf(truth, from, typedAt) === undefined && Date.now() - typedAt < limitMs)
      if (isEarly) await session.wait({ until: "idle" })
      // A recording also holds how the program comes to rest, for rules that would wait longer than today's.
      else if (keep !== undefined) await session.wait({ until: "idle", idleMs: 400, timeoutMs: 1_500 })
      const doneAt = timeOf(truth, from, typedAt)
      const delayMs = endedAt - (doneAt ?? Infinity)
      played.push({
        step: `${name}: ${JSON.stringify(input ?? "start")}`,
        reason,
        because,
        isEarly,
        delayMs,
        typedAt,
        doneAt,
        screen,
      })
    }
    keep?.(await session.waitRecording(), played)
  } finally {
    await session.remove()
    await recording
    rmSync(directory, { recursive: true, force: true, maxRetries: 5 })
  }
  return played
}
