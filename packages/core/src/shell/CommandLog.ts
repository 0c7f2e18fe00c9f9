import * as Schema from "effect/Schema"
import { limits } from "../limits.js"
import { Position } from "../lines/Line.js"
import { head } from "../utf16.js"
import { Command, type Ending } from "./Command.js"

/** A command, with all that it takes to read its output from the lines again. */
export const StoredCommand = Schema.Struct({
  ...Command.omit("lines").fields,
  from: Position,
  to: Schema.optional(Position),
  /** The output's unfinished last line as it was at the end, since the next prompt may be drawn over it. */
  lastLine: Schema.optional(Schema.String),
})
export type StoredCommand = typeof StoredCommand.Type

/** The record of a command, which changes until the command ends. */
export type Entry = { -readonly [Field in keyof StoredCommand]: StoredCommand[Field] } & {
  /** Cursors between which the raw output holds all that it printed. */
  rawFrom?: number
  rawTo?: number
  /** In a shell that marks no start, the rows of echo between its last mark or Enter and the output. */
  echoRows?: number
}

/** Where a command's output lies. */
export type Span = Pick<StoredCommand, "lastLine"> & { readonly from?: Position | undefined; readonly to: Position }

/** The time, the end of the raw output, and whether the screen has come to that end. */
export type Now = () => { readonly at: number; readonly cursor: number; readonly isDrawn: boolean }

const storedOf = ({ rawFrom: _, rawTo: __, echoRows: ___, ...stored }: Entry): StoredCommand => stored

/** A command as callers see it. `cursor` is where the output of one that still runs has got to. */
export const commandOf = (entry: Entry, cursor: Position): Command => {
  const { from, to = cursor, lastLine, ...facts } = storedOf(entry)
  const hasLastLine = (lastLine?.length ?? to.column) > (to.line === from.line ? from.column : 0)
  return { ...facts, lines: { offset: from.line, count: Math.max(0, to.line - from.line + (hasLastLine ? 1 : 0)) } }
}

/** A session's last commands, through every restart. */
export class CommandLog {
  /** How many commands have ended. */
  endedCount = 0
  readonly #now: Now
  /** In the order in which they began. */
  #entries: Array<Entry> = []
  /** In the order in which they ended. `ssh` ends after the commands that were given through it. */
  readonly #ended: Array<Entry> = []
  readonly #named = new WeakSet<Entry>()

  constructor(now: Now) {
    this.#now = now
  }

  get entries(): ReadonlyArray<Entry> {
    return this.#entries
  }

  /** The number of the command that began last, or 0. */
  get lastNumber(): number {
    return this.#entries.at(-1)?.number ?? 0
  }

  /** The commands that have ended since `endedCount` was this, oldest first. */
  endedSince(count: number): ReadonlyArray<Entry> {
    return count >= this.endedCount ? [] : this.#ended.slice(count - this.endedCount)
  }

  get stored(): ReadonlyArray<StoredCommand> {
    return this.#entries.map(storedOf)
  }

  /** Takes on the commands of an earlier host. Nobody saw the end of one that was still running. */
  restore(commands: ReadonlyArray<StoredCommand>, end: Position): void {
    this.#entries = commands.map((stored) =>
      stored.outcome === "running" ? { ...stored, outcome: "unknown", cause: "shellEnded", to: end } : { ...stored },
    )
  }

  begin(text: string, from: Position): Entry {
    const { at, cursor, isDrawn } = this.#now()
    const number = this.lastNumber + 1
    const entry: Entry = { number, text: "", outcome: "running", startedAt: at, from }
    // While the screen is behind, as it is at any mark, the command's output may have begun before the cursor.
    if (isDrawn) entry.rawFrom = cursor
    this.describe(entry, text)
    if (this.#entries.push(entry) > limits.commands) this.#entries.shift()
    return entry
  }

  describe(entry: Entry, text: string): void {
    if (!this.#named.has(entry)) entry.text = head(text, limits.label)
  }

  /** Gives a command its caller's own text for good, whatever had to be typed for the shell to take it so. */
  name(entry: Entry, text: string): void {
    this.describe(entry, text)
    this.#named.add(entry)
  }

  /** With `isNews` false, no wait lists it: `exit 3` is news once, as the end of the command that opened its shell. */
  end(entry: Entry, ending: Ending, { from = entry.from, ...end }: Span, { isNews = true } = {}): void {
    const { at, cursor } = this.#now()
    delete entry.cause
    Object.assign(entry, ending, end, { from, endedAt: at, rawTo: cursor })
    if (!isNews) return
    if (this.#ended.push(entry) > limits.commands) this.#ended.shift()
    this.endedCount++
  }
}
