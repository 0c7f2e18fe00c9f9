// Recordings of real programs, as `bench/waits/record.ts` writes them: `session.waitRecording`, and each step's truth.
import { readdirSync, readFileSync } from "node:fs"

/** A user's recording becomes a test once each step has an event `[at, "done", name]`, at the end of its work. */
export type Event = readonly [at: number, kind: string, value: any, lastAt?: number]

const folder = new URL("recorded/", import.meta.url)

export const eventsOf = (recording: string): Array<Event> =>
  recording
    .trimEnd()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line))

export const recordings = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".jsonl"))
  .map((name) => ({ name, events: eventsOf(readFileSync(new URL(name, folder), "utf8")) }))

/** Edits the output as one text, since a word may span two chunks. The edit must keep its length. */
export const withOutput = (events: ReadonlyArray<Event>, edit: (output: string) => string): Array<Event> => {
  const output = edit(events.map(([, kind, text]) => (kind === "output" ? text : "")).join(""))
  let end = 0
  return events.map((event) => {
    const [at, kind, text] = event
    if (kind !== "output") return event
    end += text.length
    return [at, kind, output.slice(end - text.length, end)]
  })
}
