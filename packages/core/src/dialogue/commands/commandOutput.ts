import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { InvalidArgumentError, type ScreenOffError } from "../../errors.js"
import { limits } from "../../limits.js"
import { splitLongLine, trimBlanks } from "../../lines/Block.js"
import { firstLinesOf, type LineSource } from "../../lines/LineSource.js"
import { Command } from "../../shell/Command.js"
import type { Entry } from "../../shell/CommandLog.js"
import { expecting, invalid, type OptionsOf, satisfying, taggedJson, wholeNumber } from "../../validate.js"
import type { DialogueParts } from "../DialogueParts.js"
import { emptyReport, type Report, readEnds } from "../report.js"
import { defaults } from "../Wait.js"
import { asPrinted, joined, ownPart } from "./asPrinted.js"
import { describeCommand } from "./CommandWatch.js"
import { withoutJobNotices } from "./jobNotices.js"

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
  /** Its raw output is no longer kept, so `text` was made from lines, which have no blanks at their ends. */
  trimmed: Schema.optional(Schema.Boolean),
  /** `text` has U+FFFD, and the program has printed bytes that were not UTF-8. */
  notUtf8: Schema.optional(Schema.Boolean),
})

/** A command, and what it has printed so far. */
export interface CommandOutput extends Schema.Schema.Type<typeof CommandOutput> {}

/** A command's output, line by line. The last line is what followed its last newline, and so may be empty. */
const piecesOf = ({ display: { screen } }: DialogueParts, entry: Entry, maxLength: number): Effect.Effect<Report> =>
  Effect.gen(function* () {
    if (screen === undefined) return emptyReport
    const { from, to = screen.bookmarkNow().position, lastLine } = entry
    if (to.line < from.line) return emptyReport
    const source = screen.source()
    const end = lastLine === undefined && to.column > 0 ? to.line + 1 : to.line
    const report = yield* readEnds(source, from.line, Math.min(end, source.total), maxLength)
    const whole = report.lines.map((line) =>
      line.number === to.line + 1 ? { ...line, text: line.text.slice(0, to.column) } : line,
    )
    if (end === to.line) whole.push({ number: to.line + 1, text: lastLine ?? "" })
    const lines = whole.map((line) =>
      line.number === from.line + 1 ? { ...line, text: line.text.slice(from.column) } : line,
    )
    return { ...report, lines }
  })

/** All that a command that has ended printed, if the raw output still tells that. */
const exactly = (parts: DialogueParts, entry: Entry, maxLength: number): Effect.Effect<string | undefined> =>
  Effect.gen(function* () {
    const { display, longOutput, observer } = parts
    // Styles and progress bars can make raw output many times as long as its text.
    const mayFit = (entry.rawTo ?? 0) - (entry.rawFrom ?? 0) <= 8 * maxLength + 4_096
    const raw = mayFit ? longOutput.take(entry) : undefined
    const own = raw === undefined || entry.outcome !== "exited" ? undefined : ownPart(raw, entry)
    if (own === undefined || display.screen === undefined) return undefined
    const text = withoutJobNotices(yield* asPrinted(own, display.screen.size), entry, observer.shell.log.entries)
    return text.length <= maxLength ? text : undefined
  })

/** The lines that a command printed, for the result of the call that ran it. */
export const linesPrintedBy = (parts: DialogueParts, entry: Entry, maxLength: number): Effect.Effect<Report> =>
  Effect.gen(function* () {
    const texts = (yield* exactly(parts, entry, maxLength))?.split(/\r?\n/).flatMap(splitLongLine)
    const numbered = texts?.map((text, index) => ({ number: entry.from.line + index + 1, text: trimBlanks(text) }))
    const { lines, ...counts } = numbered
      ? { ...emptyReport, lines: numbered }
      : yield* piecesOf(parts, entry, maxLength)
    return { ...counts, lines: lines.at(-1)?.text === "" ? lines.slice(0, -1) : lines }
  })

export const outputOf = (parts: DialogueParts, entry: Entry, maxLength: number): Effect.Effect<CommandOutput> =>
  Effect.gen(function* () {
    const command = describeCommand(parts, entry)
    const { output } = parts.display
    const described = (text: string, omitted: number, isTrimmed: boolean): CommandOutput => ({
      command,
      text,
      omitted,
      ...(isTrimmed && { trimmed: true }),
      ...(output.hasInvalidBytes && text.includes("\ufffd") && { notUtf8: true }),
    })
    const exact = yield* exactly(parts, entry, maxLength)
    if (exact !== undefined) return described(exact, 0, false)
    const { lines, omitted, dropped } = yield* piecesOf(parts, entry, maxLength)
    const text = withoutJobNotices(joined(lines.map(({ text }) => text)), entry, parts.observer.shell.log.entries)
    return described(
      text,
      omitted + dropped,
      entry.rawFrom === undefined || output.raw.read(entry.rawFrom, 1).dropped > 0,
    )
  })

const entryNumbered = (parts: DialogueParts, which: number | "last"): Effect.Effect<Entry, InvalidArgumentError> =>
  Effect.gen(function* () {
    const { entries, lastNumber } = parts.observer.shell.log
    const entry = entries.find(({ number }) => number === (which === "last" ? lastNumber : which))
    if (entry !== undefined) return entry
    const kept = `must be from ${entries[0]?.number} to ${lastNumber}. The last ${limits.commands} commands are kept`
    if (lastNumber > 0) return yield* invalid("command", kept)
    return yield* new InvalidArgumentError({ field: "command", message: "No shell command has run here yet." })
  })

export const commandOutput = (
  parts: DialogueParts,
  which: number | "last",
  { maxLength = defaults.maxLength }: CommandOutputOptions,
): Effect.Effect<CommandOutput, InvalidArgumentError | ScreenOffError> =>
  Effect.gen(function* () {
    yield* parts.display.liveScreen("Reading a command's output")
    return yield* outputOf(parts, yield* entryNumbered(parts, which), maxLength)
  })

/** The terminal's lines. For a command they stop at its end, and `first` is the offset of its first. */
export const linesToRead = (
  parts: DialogueParts,
  number: number | undefined,
): Effect.Effect<{ source: LineSource; first: number }, InvalidArgumentError | ScreenOffError> =>
  Effect.gen(function* () {
    const screen = yield* parts.display.liveScreen("Reading lines")
    if (number === undefined) return { source: screen.source(), first: 0 }
    const entry = yield* entryNumbered(parts, number)
    const { offset, count } = describeCommand(parts, entry).lines
    const { to, lastLine } = entry
    // Output with no final newline shares its last line with the next prompt.
    const withoutPrompt = (text: string): string =>
      to?.line === offset + count - 1 ? (lastLine ?? text.slice(0, to.column)) : text
    return { source: firstLinesOf(screen.source(), offset + count, withoutPrompt), first: offset }
  })
