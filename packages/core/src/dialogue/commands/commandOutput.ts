import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { InvalidArgumentError, ScreenOffError } from "../../errors.js"
import { limits } from "../../limits.js"
import { Command } from "../../shell/Command.js"
import type { Entry } from "../../shell/CommandLog.js"
import { expecting, invalid, type OptionsOf, satisfying, taggedJson, wholeNumber } from "../../validate.js"
import type { DialogueParts } from "../DialogueParts.js"
import { readEnds } from "../report.js"
import { defaults } from "../Wait.js"
import { asPrinted } from "./asPrinted.js"
import { describeCommand } from "./CommandWatch.js"

export const whichCommand = expecting(
  'a command\'s number, or "last"',
  Schema.Union(wholeNumber(1), Schema.Literal("last")),
)

export const commandOutputOptions = {
  /** Past this many UTF-16 units, lines in the middle are left out. Default 1,000,000; may be `Infinity`. */
  maxLength: expecting(
    "a whole number from 1, or Infinity",
    Schema.Union(
      wholeNumber(1),
      satisfying((length): length is number => length === Infinity, taggedJson("number")),
    ),
  ),
}

/** How much of a command's output to give. */
export interface CommandOutputOptions extends OptionsOf<typeof commandOutputOptions> {}

export const CommandOutput = Schema.Struct({
  command: Command,
  /** All that it printed, with its last newline if it had one, and with no echo, prompt or escape sequence. */
  text: Schema.String,
  /** Lines that are missing from `text`: left out for `maxLength`, or no longer kept. */
  omitted: Schema.Number,
})

/** A command, and what it has printed so far. */
export interface CommandOutput extends Schema.Schema.Type<typeof CommandOutput> {}

export const outputOf = (parts: DialogueParts, entry: Entry, maxLength: number): Effect.Effect<CommandOutput> =>
  Effect.gen(function* () {
    const { screen, output } = parts.display
    const command = describeCommand(parts, entry)
    if (screen === undefined) return { command, text: "", omitted: 0 }
    const { from, to = screen.bookmarkNow().position, lastLine, rawFrom, rawTo } = entry
    if (to.line < from.line) return { command, text: "", omitted: 0 }
    const source = screen.source()
    const raw = rawFrom === undefined || rawTo === undefined ? "" : output.raw.read(rawFrom, rawTo - rawFrom).text
    const end = lastLine === undefined && to.column > 0 ? to.line + 1 : to.line
    const { lines, omitted, dropped } = yield* readEnds(source, from.line, Math.min(end, source.total), maxLength)
    const shown = lines.map(({ number, text }) => (number === to.line + 1 ? text.slice(0, to.column) : text))
    if (end === to.line) shown.push(lastLine ?? "")
    if (dropped === 0) shown[0] = shown[0]?.slice(from.column) ?? ""
    return { command, text: asPrinted(shown, omitted === 0 ? raw : ""), omitted: omitted + dropped }
  })

export const commandOutput = (
  parts: DialogueParts,
  which: number | "last",
  { maxLength = defaults.maxLength }: CommandOutputOptions,
): Effect.Effect<CommandOutput, InvalidArgumentError | ScreenOffError> =>
  Effect.gen(function* () {
    yield* parts.display.liveScreen("Reading a command's output")
    const { entries, lastNumber } = parts.observer.shell.log
    const entry = entries.find(({ number }) => number === (which === "last" ? lastNumber : which))
    if (entry !== undefined) return yield* outputOf(parts, entry, maxLength)
    const kept = `must be from ${entries[0]?.number} to ${lastNumber}. The last ${limits.commands} commands are kept`
    return yield* invalid("command", lastNumber === 0 ? "names nothing: no shell command has run here yet" : kept)
  })
