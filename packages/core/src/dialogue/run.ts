import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { WriteError } from "../errors.js"
import type { Input, TypeFailure } from "../input/Input.js"
import { orLog } from "../telemetry.js"
import { expecting, flag, invalid, type OptionsOf } from "../validate.js"
import type { DialogueParts } from "./DialogueParts.js"
import { reportSpan } from "./report.js"
import { defaults, Wait } from "./Wait.js"
import { type WaitFailure, waitOptions } from "./WaitOptions.js"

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
  /** `done`: it ended, and the prompt is back. `exit`: the shell itself ended. */
  reason: Schema.Literal("done", "input", "timeout", "exit"),
  /** Its own output as clean lines, with no echo, no prompt and no final newline. */
  text: Schema.String,
  /** Undefined if it has not ended, or the shell gave no code, as for a syntax error. */
  exitCode: Schema.UndefinedOr(Schema.Number),
  /** Lines that are missing from `text`: left out for `maxLength`, or no longer kept. */
  omitted: Schema.Number,
})

/** How a shell command ended, and what it printed. */
export interface RunResult extends Schema.Schema.Type<typeof RunResult> {}

export const shellCommand = expecting(
  "a shell command, with no control characters but tabs and newlines",
  Schema.String.pipe(Schema.filter((command) => !/[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)/.test(command))),
)

/** After Ctrl-C, a command has this long to end before its job is killed. */
const graceMs = 1_000

/** A loop may start a new job for each that is killed. */
const killRounds = 3

/** Brings the shell back to its prompt, and keeps it. */
const abort = ({ display, program, keyboard, observer: { shell } }: DialogueParts): Effect.Effect<void> =>
  Effect.gen(function* () {
    const isBack = (): boolean => shell.isOwnShellAtPrompt || display.hasEnded
    const settle = Effect.timeoutOption(Effect.interruptible(display.output.changes.until(isBack)), graceMs)
    for (let round = 0; round < killRounds && !isBack(); round++) {
      yield* Effect.timeoutOption(Effect.interruptible(keyboard.write("\x03")), graceMs)
      yield* settle
      const { process } = program
      const job = isBack() ? undefined : yield* process?.foreground ?? Effect.succeed(undefined)
      if (job === undefined || job.pid === process?.pid) continue
      yield* process?.signalForeground?.("SIGKILL") ?? Effect.void
      yield* settle
    }
  }).pipe(orLog("A command that was aborted could not be ended"))

/** Enters one command at the shell's prompt, and waits for its end. Interrupting it ends the command. */
export const run = (
  parts: DialogueParts,
  type: (input: Input) => Effect.Effect<unknown, TypeFailure>,
  command: string,
  options: RunOptions,
): Effect.Effect<RunResult, TypeFailure | WaitFailure> =>
  Effect.gen(function* () {
    const { display, observer, program } = parts
    const { shell } = observer
    const { timeoutMs = defaults.timeoutMs, untilInput = false, maxLength = defaults.maxLength, as } = options
    const text = command.replaceAll("\r\n", "\n").replace(/\n+$/, "")
    yield* display.caughtUp
    if (!shell.isIntegrated || display.screen === undefined)
      return yield* invalid(
        "shellIntegration",
        "is off here, and run needs it. Spawn bash, zsh, fish or sh with shellIntegration: true, a live screen, and no script to run",
      )
    const { screen } = display

    const wait = yield* Wait.open(parts, { timeoutMs, maxLength, as }, "now")
    yield* wait.holds(() => shell.isReadyForCommand)
    yield* program.reach(program.process)
    if (!shell.isReadyForCommand) {
      const message = `The shell did not come to its prompt in ${timeoutMs} ms, so the command was not entered. Answer or interrupt what it is running.`
      return yield* new WriteError({ reason: "Failed", message })
    }

    const [before, prompts] = [shell.commandCount, shell.promptCount]
    const isOver = (): boolean =>
      shell.atPrompt && (shell.wantsMore || (shell.isOwnShellAtPrompt && shell.promptCount > prompts))
    const reason = yield* Effect.gen(function* () {
      // Ctrl-U clears what was typed there and never entered.
      yield* type({ data: observer.hasUnfinishedLine ? "\\x15" : "", text: `${text}\n` })
      while (true) {
        if (!untilInput) yield* wait.holds(isOver)
        const { reason } = yield* wait.until({}, "input")
        if (reason === "exit" || reason === "timeout") return reason
        if (isOver()) return "done"
        if (untilInput && reason === "input") return "input"
      }
    }).pipe(Effect.onInterrupt(() => abort(parts)))
    if (reason === "done" && shell.wantsMore) {
      yield* abort(parts)
      return yield* invalid(
        "command",
        "is incomplete: the shell asked for more of it, so it was cancelled. Close its quotes and blocks",
      )
    }

    const ended = shell.commandsSince(before)
    const spans = ended.map(({ output }) => output)
    const from = reason === "done" ? undefined : shell.runningFrom
    const reports = [...spans, ...(from ? [{ from, to: screen.bookmarkNow().position }] : [])].map((span) =>
      reportSpan(screen, span, maxLength / Math.max(1, spans.length)),
    )
    const printed = yield* Effect.all(reports)
    const { info } = yield* wait.conclude({ reason: reason === "done" ? "input" : reason })
    const commandExit = reason === "done" ? ended.at(-1)?.exitCode : undefined
    return {
      reason,
      text: printed.flatMap(({ lines }) => lines).join("\n"),
      exitCode: reason === "exit" ? (info.exitCode ?? undefined) : commandExit,
      omitted: printed.reduce((sum, { omitted }) => sum + omitted, 0),
    } satisfies RunResult
  }).pipe(Effect.scoped)
