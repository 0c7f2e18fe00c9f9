// fish, nushell and PowerShell keep an unfinished command in their line editor, and no mark says so. The sign of it is
// that Enter has moved the cursor down, no command has started, and the shell waits.
import * as Effect from "effect/Effect"
import type { DialogueParts } from "../DialogueParts.js"
import type { Wait } from "../Wait.js"
import { prints } from "./settle.js"

/** Between Enter's newline and the start of a command, a shell is never silent and waiting for this long. */
const silenceMs = 200

/** Such a shell has been given Enter, and has neither started a command nor been found to want more. */
export const isUndecided = ({ observer: { shell } }: DialogueParts): boolean =>
  shell.innermost?.phase === "entered" && shell.innermost.traits.editsBlocks

/** Runs beside a call, and tells the shell's records when it wants more. */
export const watchForOpenBlocks = (parts: DialogueParts, wait: Wait): Effect.Effect<never> =>
  Effect.forever(
    Effect.gen(function* () {
      const { display, observer } = parts
      const { screen, output } = display
      const hasMovedDown = (): boolean =>
        isUndecided(parts) && (screen?.lines().cursor.line ?? 0) >= (observer.shell.running?.from.line ?? 0)
      yield* output.changes.until(hasMovedDown)
      yield* wait.untilAsked
      const cursor = output.raw.end
      if ((yield* prints(display, silenceMs)) || display.hasEnded) return yield* Effect.sleep(1)
      if (screen !== undefined && hasMovedDown() && output.raw.end === cursor)
        observer.shell.innermost?.continue(screen.lines().cursor)
      output.changes.notify()
    }),
  )
