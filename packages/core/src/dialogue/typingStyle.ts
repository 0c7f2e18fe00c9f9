import * as Effect from "effect/Effect"
import type { TextStyle } from "../input/text.js"
import * as cues from "./cues.js"
import type { DialogueParts } from "./DialogueParts.js"
import { isEditor, isShell, takesPasteAsOneCommand } from "./programs.js"
import { screenText } from "./screenText.js"

/** How some text must be typed for the program that now has the terminal to get it as it is meant. */
export const styleFor = ({ display, program, observer }: DialogueParts, text: string): Effect.Effect<TextStyle> =>
  Effect.gen(function* () {
    const { screen } = display
    const body = text.replace(/\r?\n$|\r$/, "")
    const [hasEnter, hasLines] = [body !== text, /[\r\n]/.test(body)]
    if (screen === undefined || body === "" || !(hasEnter || hasLines)) return {}
    const { beforeCursor, isAlternate } = screenText(screen)
    const { bracketedPaste } = screen.modes
    const isAtCommand = observer.shell.atPrompt || observer.isAtKnownEditor || cues.isCommandPrompt(beforeCursor)
    const needsName = bracketedPaste && !observer.shell.atPrompt && (hasLines || !isAtCommand)
    const name = needsName ? yield* program.foregroundName : ""
    const neverPaste = bracketedPaste && takesPasteAsOneCommand(name, beforeCursor)
    return {
      neverPaste,
      // An editor takes a tab as one anyway, and would take a paste as text to insert.
      protectTabs: hasEnter && (isAtCommand || (bracketedPaste && !isAlternate)),
      // A chat program takes an Enter inside a burst of typing as a newline. Only the unknown pay for the pause.
      pauseBeforeEnter:
        hasEnter &&
        bracketedPaste &&
        !isAtCommand &&
        !neverPaste &&
        !isEditor(name) &&
        !isShell(name) &&
        !body.startsWith(":"),
    }
  })
