import * as Effect from "effect/Effect"
import type { Entry } from "../../shell/CommandLog.js"
import { orLog } from "../../telemetry.js"
import type { DialogueParts } from "../DialogueParts.js"
import { comesTrue } from "./settle.js"

/** After Ctrl-C, a command has this long to end before its job is killed. */
const graceMs = 1_000

/** A loop may start a new job for each that is killed. */
const killRounds = 3

/** Ends a command, and keeps its shell. Behind a relay it can only type Ctrl-C: the job here is the relay itself. */
export const abort = ({ display, program, keyboard, observer: { shell } }: DialogueParts, command: Entry) =>
  Effect.gen(function* () {
    const { pid = program.process?.pid, isRemote } = shell.innermost ?? {}
    const isOver = (): boolean => command.outcome !== "running" || display.hasEnded
    const isBack = (): boolean => isOver() && (shell.atPrompt || display.hasEnded)
    for (let round = 0; round < killRounds && !isOver(); round++) {
      yield* Effect.timeoutOption(Effect.interruptible(keyboard.write("\x03")), graceMs)
      yield* comesTrue(display, isBack, graceMs)
      const { process } = program
      const job = isOver() || isRemote ? undefined : yield* process?.foreground ?? Effect.succeed(undefined)
      if (job === undefined || job.pid === pid) continue
      yield* process?.signalForeground?.("SIGKILL") ?? Effect.void
      yield* comesTrue(display, isBack, graceMs)
    }
  }).pipe(orLog("A command that was aborted could not be ended"))
