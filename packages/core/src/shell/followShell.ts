import * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import { batches } from "../output/streams.js"
import type { Display } from "../screen/Display.js"
import type { ShellMarks } from "./ShellMarks.js"

/** How a shell with our integration stands. */
export interface ShellState {
  /** It waits at its main prompt. */
  readonly atPrompt: boolean
  /** How many commands have ended in this session, before a restart too. */
  readonly commands: number
  /** The exit code of the last of those, if the shell gave one. */
  readonly exitCode: number | undefined
}

/** A reader that is slow gets the latest state, and misses those in between. */
export const followShell = (display: Display, marks: ShellMarks): Stream.Stream<ShellState> =>
  batches(
    Effect.map(display.caughtUp, () => {
      let told: ShellState | undefined
      const { log } = marks
      const isMarked = (): boolean => marks.integration.nonce !== undefined || marks.innermost !== undefined
      const hasNews = (): boolean =>
        isMarked() && (told?.commands !== log.endedCount || told.atPrompt !== marks.isReadyForCommand)
      const changed = display.output.changes.until(() => hasNews() || !isMarked() || display.hasEnded)
      return Effect.map(changed, () => {
        if (!hasNews()) return undefined
        const commands = log.endedCount
        told = {
          atPrompt: marks.isReadyForCommand,
          commands,
          exitCode: log.endedSince(commands - 1).at(-1)?.exitCode,
        }
        return [told]
      })
    }),
  )
