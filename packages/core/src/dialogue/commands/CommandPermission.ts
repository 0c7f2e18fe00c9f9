import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { WriteError } from "../../errors.js"
import type { SessionInfo } from "../../info/SessionInfo.js"
import type { Input, TypeFailure } from "../../input/Input.js"
import { isCommand } from "../../shell/Command.js"
import { messageOf } from "../../telemetry.js"
import { head } from "../../utf16.js"
import { activityNow } from "../conditions.js"
import type { DialogueParts } from "../DialogueParts.js"
import { screenText } from "../screenText.js"
import { addresseeOf, isShellKind } from "./addressee.js"
import { placeOf, textsOf } from "./hearTyping.js"

/**
 * Provide this to `send`, `type` or `run`, and it is asked before each command that the call would enter at a shell's
 * prompt. Answers and a REPL's lines are not asked about. True allows, and a failure refuses too.
 */
export class CommandPermission extends Context.Tag("ptyard/CommandPermission")<
  CommandPermission,
  { ask(command: string, session: SessionInfo): Effect.Effect<boolean, unknown> }
>() {}

/** A line that goes on from a backslash is only the end of a command. */
const withItsStart = ({ observer: { shell } }: DialogueParts, line: string): string => {
  const lines = shell.wantsMore ? (shell.running?.text.split("\n") ?? []) : []
  const start = lines.slice(lines.findLastIndex((earlier) => !earlier.endsWith("\\")) + 1)
  return [...start, line].join("\n").replaceAll("\\\n", "")
}

/** `entered` is how many lines of the call have gone already. */
export const permitCommand = (parts: DialogueParts, line: string, entered = 0): Effect.Effect<void, WriteError> =>
  Effect.flatMap(Effect.serviceOption(CommandPermission), (permission) => {
    const command = withItsStart(parts, line)
    if (Option.isNone(permission) || !isCommand(command)) return Effect.void
    const refusal = (why: string, cause?: unknown): Effect.Effect<never, WriteError> => {
      const rest =
        entered === 0 ? "nothing was entered" : `only the ${entered === 1 ? "line" : `${entered} lines`} before it ran`
      const message = `Permission to run ${head(command, 200)} was refused${why}, so ${rest}.`
      return new WriteError({ reason: "CommandDenied", message, cause })
    }
    return Effect.matchEffect(permission.value.ask(command, parts.status().info), {
      onSuccess: (allowed) => (allowed === true ? Effect.void : refusal("")),
      onFailure: (cause) => refusal(` (${messageOf(cause)})`, cause),
    })
  })

/** Ctrl-C, Ctrl-D, Ctrl-Z and Ctrl-backslash may each hand the terminal back to the shell. */
const leavesProgram = /[\x03\x04\x1a\x1c]/

/** Asks about the commands that some keystrokes would enter, with whatever already stands at the prompt. */
export const permitKeystrokes = (parts: DialogueParts, input: Input): Effect.Effect<void, TypeFailure> =>
  Effect.gen(function* () {
    const { display, keyboard, observer, unentered } = parts
    const { screen } = display
    if (screen === undefined || Option.isNone(yield* Effect.serviceOption(CommandPermission))) return
    yield* display.caughtUp
    const typed = yield* keyboard.meaningOf(input)
    const shown = screenText(screen)
    const lines = textsOf(unentered.preview(typed, placeOf(parts, shown)), shown)
    if (lines.length === 0) return
    const addressee = yield* addresseeOf(parts)
    if (isShellKind(addressee)) return yield* permitCommand(parts, lines.join("\n"))
    if (observer.shell.innermost === undefined && !observer.shell.isRunningUnmarked) return
    // What no program is waiting for is left for the shell to read, and so is what follows a single answer.
    const isForShell = leavesProgram.test(typed) || (yield* activityNow(parts)) === "working"
    const answers = isForShell ? 0 : addressee.kind === "other" ? lines.length : 1
    yield* permitCommand(parts, lines.slice(answers).join("\n"))
  })
