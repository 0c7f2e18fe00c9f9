import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Input, TypeFailure } from "../input/Input.js"
import type { DialogueParts } from "./DialogueParts.js"
import { isUnfit } from "./unmarkedCommands.js"
import type { Outcome, Wait } from "./Wait.js"

/** An input that has `lines`, in its parts. */
interface Lines {
  readonly before: Input
  readonly lines: ReadonlyArray<string>
  readonly after: Input
  /** False if the call is over once the last line has been typed. */
  readonly waitsAfter: boolean
}

/** How far a list of lines got, and why the wait ended. */
export interface Entered {
  readonly outcome: Outcome
  readonly linesSent: number
  /** A shell's command has ended since the last line was entered. */
  readonly hasCommandEnded: boolean
}

/**
 * Enters each line once the program has asked for it. The rest of the input goes `before` the first and with the
 * last, and the wait's own conditions apply from the last on.
 */
export const enterLines = (
  parts: DialogueParts,
  wait: Wait,
  type: (input: Input) => Effect.Effect<unknown, TypeFailure>,
  { before, lines, after, waitsAfter }: Lines,
): Effect.Effect<Entered, TypeFailure, Scope.Scope> =>
  Effect.gen(function* () {
    const { observer, keyboard } = parts
    const { shell } = observer
    const asking = { until: "input", idleMs: wait.conditions.idleMs } as const
    let [input, linesSent] = [before, 0]
    // How things stood when the last line was entered.
    let [wasAtShell, exitsBefore] = [false, 0]
    const entered = (outcome: Outcome): Entered => ({
      outcome,
      linesSent,
      hasCommandEnded: wait.commandExits.length > exitsBefore,
    })
    for (const line of lines) {
      const outcome = yield* wait.typeUntil(type(input), asking)
      // After a shell's command, a line is for that shell alone, and only if the command succeeded.
      const isShellReady =
        (shell.isOwnShellAtPrompt || shell.wantsMore) &&
        wait.commandExits.slice(exitsBefore).every((code) => code === 0)
      const isHeld = (yield* keyboard.hiddenInput.afterWait) || (linesSent > 0 && isUnfit(parts, line))
      const mayGo = outcome.reason === "input" && (!wasAtShell || isShellReady) && !isHeld
      if (!mayGo) return entered(outcome)
      wasAtShell = shell.isOwnShellAtPrompt || shell.wantsMore
      exitsBefore = wait.commandExits.length
      input = { text: `${line}\n` }
      linesSent++
    }
    yield* wait.lookFromHere
    const last = Effect.andThen(type(input), after.secret === undefined ? Effect.void : type(after))
    if (!waitsAfter) return yield* Effect.as(last, entered({ reason: "input" }))
    return entered(yield* wait.typeUntil(last, wait.conditions, { mayQueue: after.secret === undefined }))
  })
