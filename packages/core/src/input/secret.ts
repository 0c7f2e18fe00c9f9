import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { PtyProcess, TerminalModes } from "../driver/PtyDriver.js"
import { WriteError } from "../errors.js"
import type { Display } from "../screen/Display.js"
import type { Pattern } from "../search/Pattern.js"
import { hidesInput } from "./HiddenInput.js"
import type { ProgramInput } from "./ProgramInput.js"
import { firstProbeDelayMs, nextProbeDelayMs } from "./probing.js"

const holdMs = 10_000

const obstacle = (modes: TerminalModes | undefined, hasPrompt: boolean, isWindows: boolean): string => {
  if (isWindows)
    return hasPrompt
      ? "the unfinished line did not match secretPrompt. Check the pattern against the screen"
      : "Windows does not tell whether the terminal would show it. If this is a password prompt, give secretPrompt"
  if (modes === undefined) return "this driver cannot tell whether the terminal would show it. Have a person type it"
  if (modes.echo) return "the terminal's echo stayed on, so it would have been shown. Send it at a password prompt"
  return hasPrompt
    ? "the terminal is in raw mode and its unfinished line did not match secretPrompt. Check the pattern against the screen"
    : "the terminal is in raw mode, where a shell would show and run it. If this is a password prompt, as in ssh, give secretPrompt"
}

const showsPrompt = (display: Display, prompt: Pattern | undefined): boolean => {
  const { screen } = display
  if (prompt === undefined || screen === undefined || !screen.isCaughtUp) return false
  const { text, cursor, modes } = screen.view()
  const line = modes.alternateScreen
    ? (text.split("\n")[cursor.row] ?? "").padEnd(cursor.column)
    : screen.lines().unfinished
  return line.length <= prompt.maxLine && (prompt.test(line) || prompt.test(line.trimEnd()))
}

/** Completes once a secret would stay hidden. Echo being off is not enough: a shell's prompt has it off too. */
export const safeForSecret = (
  display: Display,
  program: ProgramInput,
  process: PtyProcess,
  prompt: Pattern | undefined,
): Effect.Effect<void, WriteError> =>
  Effect.gen(function* () {
    // Its consoles never tell their modes, so there the caller's pattern is all the evidence.
    const isWindows = program.platform === "win32"
    const deadline = (yield* Clock.currentTimeMillis) + holdMs
    for (let delay = firstProbeDelayMs; ; delay = nextProbeDelayMs(delay)) {
      yield* program.reach(process)
      const modes = yield* process.modes
      if (hidesInput(modes) || ((modes === undefined ? isWindows : !modes.echo) && showsPrompt(display, prompt))) return
      if ((yield* Clock.currentTimeMillis) >= deadline) {
        const message = `The secret was held for ${holdMs / 1_000} s and not sent: ${obstacle(modes, prompt !== undefined, isWindows)}.`
        return yield* new WriteError({ reason: "SecretRefused", message })
      }
      yield* Effect.sleep(delay)
    }
  })

/** A secret's failure, saying what went before it: a caller who sent it all again would run a command twice. */
export const afterSending = (sentBytes: number, error: WriteError): WriteError => {
  if (sentBytes === 0) return error
  const message = `The input before the secret was sent. ${error.message}`
  return new WriteError({ reason: error.reason, sentBytes, message, cause: error.cause })
}
