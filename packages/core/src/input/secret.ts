import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import type { PtyProcess, TerminalModes } from "../driver/PtyDriver.js"
import { WriteError } from "../errors.js"
import { encodeUtf8 } from "../runtime.js"
import type { Display } from "../screen/Display.js"
import type { Screen } from "../screen/Screen.js"
import type { Pattern } from "../search/Pattern.js"
import { type HiddenInput, hidesInput } from "./HiddenInput.js"
import type { ProgramInput } from "./ProgramInput.js"
import { isSudoPrompt } from "./passwordPrompts.js"
import { firstProbeDelayMs, nextProbeDelayMs } from "./probing.js"

/** The longest that a secret waits for its prompt. */
const holdMs = 10_000

/** When the call that is typing runs out of time. A secret is held no longer than that. */
export const typingDeadline = FiberRef.unsafeMake(Infinity)

/** How long a prompt gets to draw a key. */
const echoMs = 1_000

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

const refused = (message: string) => new WriteError({ reason: "SecretRefused", message })

const showsPrompt = (display: Display, prompt: Pattern | undefined): boolean => {
  const { screen } = display
  if (prompt === undefined || screen === undefined || !screen.isCaughtUp) return false
  const { text, cursor, modes } = screen.view()
  const line = modes.alternateScreen
    ? (text.split("\n")[cursor.row] ?? "").padEnd(cursor.column)
    : screen.lines().unfinished
  return line.length <= prompt.maxLine && (prompt.test(line) || prompt.test(line.trimEnd()))
}

/** In raw mode the program does the echoing, so only a trial shows whether it hides: a digit, which is then erased. */
const passesTrial = ({ output }: Display, screen: Screen, program: ProgramInput, process: PtyProcess) =>
  Effect.gen(function* () {
    const send = (key: string) => program.send(process, encodeUtf8(key))
    const prompt = screen.rowBeforeCursor()
    yield* send("0")
    // A program that has not yet come to the key has drawn nothing either, and that says nothing of its echo.
    let isBehind = true
    for (let waitedMs = 0; isBehind && waitedMs < holdMs; waitedMs += echoMs) {
      const hasDrawn = yield* output.changes.within(echoMs, () => screen.rowBeforeCursor() !== prompt)
      isBehind = !hasDrawn && (yield* program.reader).state === "busy"
    }
    const shown = screen.rowBeforeCursor()
    yield* send("\x7f")
    // Behind ssh, a sudo with no `pwfeedback` draws nothing.
    if (shown === prompt) return !isBehind && isSudoPrompt(prompt)
    return shown.startsWith(prompt) && /^[*•●]$/.test(shown.slice(prompt.length))
  })

/** Completes once a secret would stay hidden. Echo being off is not enough: a shell's prompt has it off too. */
export const safeForSecret = (
  { display, program, hiddenInput }: { display: Display; program: ProgramInput; hiddenInput: HiddenInput },
  process: PtyProcess,
  prompt: Pattern | undefined,
): Effect.Effect<void, WriteError> =>
  Effect.gen(function* () {
    // Windows consoles never tell their modes, so there the caller's pattern is all the evidence.
    const isWindows = program.platform === "win32"
    const startedAt = yield* Clock.currentTimeMillis
    const heldMs = Math.min(holdMs, Math.max(0, (yield* FiberRef.get(typingDeadline)) - startedAt))
    for (let delay = firstProbeDelayMs; ; delay = nextProbeDelayMs(delay)) {
      yield* program.reach(process)
      const modes = yield* program.modes
      if (hidesInput(modes) || ((modes === undefined ? isWindows : !modes.echo) && showsPrompt(display, prompt))) return
      if (display.screen !== undefined && prompt === undefined && (yield* hiddenInput.isMasked(modes))) {
        if (yield* passesTrial(display, display.screen, program, process)) return
        return yield* refused(
          "The secret was not sent: this prompt did not hide a trial key, which has been erased again.",
        )
      }
      if ((yield* Clock.currentTimeMillis) - startedAt >= heldMs) {
        const why = obstacle(modes, prompt !== undefined, isWindows)
        return yield* refused(`The secret was held for ${Math.round(heldMs / 100) / 10} s and not sent: ${why}.`)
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
