import { hidesInput } from "../../input/HiddenInput.js"
import { isPasswordPrompt } from "../../input/passwordPrompts.js"
import type { DialogueParts } from "../DialogueParts.js"
import { cursorLineOf, type ScreenText, screenText } from "../screenText.js"
import { looksLikeQuestion, looksLikeShell } from "./prompts.js"
import type { Place, TypedText } from "./UnenteredText.js"

export const placeOf = ({ observer: { shell } }: DialogueParts, shown: ScreenText): Place => ({
  line: cursorLineOf(shown),
  beforeCursor: shown.beforeCursor,
  promptCount: shell.promptCount,
  isAtMark: shell.isReadyForCommand,
})

/** The prompt that the cursor's line begins with, which is the text before the cursor less what was typed there. */
export const promptOf = (shown: ScreenText, typed: TypedText | undefined): string => {
  const { beforeCursor, afterCursor } = shown
  if (typed === undefined) return beforeCursor
  const { began, text, isPlain } = typed
  if (began?.line === cursorLineOf(shown) && (beforeCursor + afterCursor).startsWith(began.beforeCursor)) {
    // After a key that needed no Enter, the program may have printed its next question on the same line.
    const isEcho = isPlain ? text.startsWith(beforeCursor.slice(began.beforeCursor.length)) : began.beforeCursor !== ""
    if (isEcho) return began.beforeCursor
  }
  // Text that was typed ahead is shown when a line editor next prompts.
  return text !== "" && beforeCursor.endsWith(text) ? beforeCursor.slice(0, -text.length) : beforeCursor
}

/** What stands on the cursor's line after its prompt. A wide gap sets off a prompt at the right edge. */
export const textAfter = (prompt: string, { beforeCursor, afterCursor }: ScreenText): string =>
  beforeCursor.slice(prompt.length) + afterCursor.replace(/ {4}.*$/, "")

/** The lines as their reader will have them. After a key such as Up or Tab, only the screen shows that. */
export const textsOf = (entered: ReadonlyArray<TypedText>, shown: ScreenText): Array<string> =>
  entered.map((line, index) => (line.isPlain || index > 0 ? "" : textAfter(promptOf(shown, line), shown)) || line.text)

/** Whether a running command asks for the line that is being entered, so that its shell will never read it. */
const isAnswer = ({ keyboard, observer: { shell } }: DialogueParts, prompt: string, shown: ScreenText): boolean =>
  shell.running !== undefined &&
  !shell.atPrompt &&
  (hidesInput(keyboard.hiddenInput.lastModes) ||
    looksLikeQuestion(prompt) ||
    (prompt === "" && isPasswordPrompt(shown.lines[shown.at - 1] ?? "")))

/** Tells the shells' records of input, just before it is sent. */
export const hearTyping = (parts: DialogueParts, input: string): void => {
  const { screen } = parts.display
  const { shell } = parts.observer
  if (screen === undefined) return
  const shown = screenText(screen)
  const entered = parts.unentered.hear(input, placeOf(parts, shown))
  if (entered.length === 0) return
  const prompt = promptOf(shown, entered[0])
  if (shell.isReadyForCommand) shell.markedPrompt = prompt
  const isAtShell = prompt === shell.knownPrompt || looksLikeShell(prompt, shown)
  if (shown.isAlternate && !isAtShell && !shell.atPrompt) return
  // A line that is typed while a command runs may become the next one's text on record, and a password must not.
  const lines = textsOf(entered, shown).slice(!isAtShell && isAnswer(parts, prompt, shown) ? 1 : 0)
  shell.enterTyped(screen.lines().cursor.line, lines, screen.size.cols, isAtShell)
}
