import * as Effect from "effect/Effect"
import { untilInput, type Watched } from "./conditions.js"

/** Ends once the shell is back at its prompt, if a command since `commandCount` has failed or, for `ends`, ended. */
export const untilCommand = (
  watched: Watched,
  what: "fails" | "ends",
  commandCount: number,
  promptCount: number,
): Effect.Effect<"input"> =>
  Effect.gen(function* () {
    const { shell } = watched.observer
    const holds = (): boolean => {
      if (!watched.isTyped() || !shell.atPrompt || shell.wantsMore) return false
      const last = shell.commandsSince(commandCount).at(-1)
      if (what === "ends") return last !== undefined || shell.promptCount > promptCount
      // Our shell gives no code for a line that it refused. Another shell never gives one.
      return last !== undefined && last.exitCode !== 0 && (last.exitCode !== undefined || shell.isOwnShellAtPrompt)
    }
    // A prompt also shows for an instant between two lines that were typed ahead.
    do yield* Effect.zipRight(watched.display.output.changes.until(holds), untilInput(watched))
    while (!holds())
    return "input" as const
  })
