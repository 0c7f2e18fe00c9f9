import * as Effect from "effect/Effect"
import { hasFailed } from "../../shell/Command.js"
import { untilInput, type Watched } from "../conditions.js"
import type { Counts } from "./CommandWatch.js"
import { noticePrompt } from "./unmarkedShell.js"

/** Ends once a shell is back at its prompt, if a command has failed since the counts were taken or, for `ends`, ended. */
export const untilCommand = (watched: Watched, what: "fails" | "ends", since: Counts): Effect.Effect<"input"> =>
  Effect.gen(function* () {
    const { shell } = watched.observer
    const { raw, changes } = watched.display.output
    const holds = (): boolean => {
      const last = shell.log.endedSince(since.ended).at(-1)
      const isUnmarked = last?.cause === "notAdopted" || last?.cause === "integration"
      const isAtPrompt = isUnmarked ? !shell.isRunningUnmarked : shell.atPrompt && !shell.wantsMore
      if (!watched.isTyped() || !isAtPrompt) return false
      if (what === "ends") return last !== undefined || shell.promptCount > since.prompts
      // A shell without our marks never gives a code, so there its absence is no sign of failure.
      return last !== undefined && (hasFailed(last) || last.cause === "unreported")
    }
    // Without marks, only a look at the screen of a program that waits can tell that the prompt is back.
    let lookedAt = -1
    const needsLook = (): boolean => what === "ends" && shell.isRunningUnmarked && raw.end > lookedAt
    // A prompt also shows for an instant between two lines that were typed ahead.
    do {
      yield* changes.until(() => holds() || needsLook())
      yield* untilInput(watched)
      lookedAt = raw.end
      yield* noticePrompt(watched)
    } while (!holds())
    return "input" as const
  })
