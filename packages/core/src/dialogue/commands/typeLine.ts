import * as Effect from "effect/Effect"
import type { Input, TypeFailure } from "../../input/Input.js"
import type { TypeOptions } from "../../input/Keyboard.js"
import type { DialogueParts } from "../DialogueParts.js"
import { cursorLineOf, type ScreenText, screenText } from "../screenText.js"
import type { Addressee } from "./addressee.js"
import { isOneKey } from "./prompts.js"
import { prints, reactionMs, settle } from "./settle.js"
import { emptyLine } from "./UnenteredText.js"

export type Type = (input: Input, options?: TypeOptions) => Effect.Effect<unknown, TypeFailure>

/** One line, and who reads it. */
interface AddressedLine extends Pick<TypeOptions, "onHeard"> {
  readonly text: string
  readonly reader: Addressee
  readonly needsEmptying: boolean
}

const isStillAsking = (before: ScreenText, after: ScreenText, key: string): boolean =>
  cursorLineOf(before) === cursorLineOf(after) &&
  (after.beforeCursor === before.beforeCursor || after.beforeCursor.trimEnd().endsWith(key))

/** Types a line with Enter, unless its reader takes single keys and would leave the Enter to whoever reads next. */
export const typeLine = (
  { display }: DialogueParts,
  type: Type,
  { text, reader: { kind, isLineMode }, needsEmptying, onHeard }: AddressedLine,
): Effect.Effect<unknown, TypeFailure> =>
  Effect.gen(function* () {
    const { screen, output } = display
    const mayBeKey = kind === "pager" || kind === "key" || (kind === "confirm" && isLineMode !== true)
    if (screen === undefined || !mayBeKey || !isOneKey(text))
      return yield* type({ data: needsEmptying ? emptyLine : undefined, text: `${text}\n` }, { onHeard })
    const [before, cursor] = [screenText(screen), output.raw.end]
    yield* type({ text }, { onHeard })
    if (kind !== "confirm") return
    // In raw mode, or behind a relay, only its reaction to `y` shows whether a question needs Enter too.
    if (yield* prints(display, reactionMs, cursor)) yield* settle(display)
    if (isStillAsking(before, screenText(screen), text) && !display.hasEnded) yield* type({ text: "\n" })
  })
