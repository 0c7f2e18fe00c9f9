import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { type InvalidArgumentError, WriteError } from "../../errors.js"
import { explain } from "../../HeldBack.js"
import { Command } from "../../shell/Command.js"
import { flag, invalid, type OptionsOf } from "../../validate.js"
import type { DialogueParts } from "../DialogueParts.js"
import { defaults } from "../Wait.js"
import { waitOptions } from "../WaitOptions.js"
import type { WaitResult } from "../WaitResult.js"
import { CommandOutput, outputOf } from "./commandOutput.js"

export const runOptions = {
  /** Default 30,000; may be `Infinity`. At the limit the command runs on, and the result says `timeout`. */
  timeoutMs: waitOptions.timeoutMs,
  /** Also ends, as `input`, when the command asks a question. Answer it with `send`. */
  untilInput: flag,
  /** Past this many UTF-16 units, lines in the middle are left out. Default 1,000,000. */
  maxLength: waitOptions.maxLength,
  /** The read position that moves past the command's output, as in a wait. */
  as: waitOptions.as,
}

/** How to run one shell command. */
export interface RunOptions extends OptionsOf<typeof runOptions> {}

export const RunResult = Schema.Struct({
  /** `done`: it ended, and the prompt is back. `input`: it asks, or has opened a shell. `exit`: the shell itself ended. */
  reason: Schema.Literal("done", "input", "timeout", "exit"),
  /** Its own output, with no echo, no prompt and no final newline. */
  text: Schema.String,
  /** Undefined if it has not ended, or the shell gave no code, as for a syntax error. */
  exitCode: Schema.UndefinedOr(Schema.Number),
  /** Lines that are missing from `text`: left out for `maxLength`, or no longer kept. */
  omitted: Schema.Number,
  trimmed: CommandOutput.fields.trimmed,
  notUtf8: CommandOutput.fields.notUtf8,
  /** Its record, which says why there is no code. Absent if the text held only blanks and comments. */
  command: Schema.optional(Command),
  /** Text that stood at the prompt, and was taken away first. */
  cleared: Schema.optional(Schema.String),
})

/** How a shell command ended, and what it printed. */
export interface RunResult extends Schema.Schema.Type<typeof RunResult> {}

/** Words the result of `send({ run })` for `session.run`, which fails wherever its command did not run. */
export const runResultOf = (
  parts: DialogueParts,
  { reason, command, heldBack, cleared, info }: WaitResult,
  { maxLength = defaults.maxLength }: RunOptions,
): Effect.Effect<RunResult, WriteError | InvalidArgumentError> =>
  Effect.gen(function* () {
    if (heldBack !== undefined) {
      yield* parts.program.reach(parts.program.process)
      const message = `The command was not entered: ${explain(heldBack.why)}. Answer or interrupt what has the terminal.`
      return yield* new WriteError({ reason: "Failed", message, heldBack })
    }
    if (command?.cause === "unfinished")
      return yield* invalid(
        "command",
        "is incomplete: the shell asked for more of it, so it was cancelled. Close its quotes and blocks",
      )
    const entry = parts.observer.shell.log.entries.findLast(({ number }) => number === command?.number)
    const output = entry && (yield* outputOf(parts, entry, maxLength))
    const isOver = reason !== "timeout" && command?.outcome !== "running"
    return {
      reason: reason === "exit" || reason === "timeout" ? reason : isOver ? "done" : "input",
      omitted: 0,
      ...output,
      text: output?.text.replace(/\n$/, "") ?? "",
      exitCode: reason === "exit" ? (info.exitCode ?? undefined) : command?.exitCode,
      ...(cleared !== undefined && { cleared }),
    }
  })
