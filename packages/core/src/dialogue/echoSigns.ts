// What a session shows of where the echoes of typed lines will be.
import { hidesInput } from "../input/HiddenInput.js"
import type { Typing } from "../input/Keyboard.js"
import { placeOf, promptOf } from "./commands/hearTyping.js"
import * as cues from "./cues.js"
import type { DialogueParts } from "./DialogueParts.js"
import type { IsEditorLine } from "./Echoes.js"
import { cursorLineOf, screenText } from "./screenText.js"

/** Tells every reader which lines will only be echoes of this input. Call it before `hearTyping` takes the input. */
export const expectEchoes = (parts: DialogueParts, { text, lines, isEchoed }: Typing): void => {
  const { screen } = parts.display
  if (screen === undefined || lines.length === 0 || screen.modes.alternateScreen) return
  const shown = screenText(screen)
  const [first] = parts.unentered.preview(text, placeOf(parts, shown))
  const isHidden = hidesInput(parts.keyboard.hiddenInput.lastModes)
  const isEdited = !isHidden && first !== undefined && !(first.isPlain && first.text === lines[0])
  // A menu takes arrow keys too, but it hides the cursor, and what it draws after Enter is its result.
  const prompt = isEdited && screen.modes.cursorVisible ? promptOf(shown, first) : ""
  const editedAt = cues.isPrompt(prompt) ? prompt : undefined
  if (isEchoed || editedAt !== undefined)
    parts.positions.expectEchoes(isEchoed ? lines : [""], cursorLineOf(shown), editedAt)
}

/**
 * Python's and Node's line editors do not announce themselves, so their prompts are learnt when a wait ends at one. Text
 * that was typed before that is echoed again at a prompt which only its looks give away. A relay such as ssh always
 * reads, so text that it took may have been typed ahead too.
 */
export const isEditorLineIn =
  ({ keyboard, program }: DialogueParts): IsEditorLine =>
  (line, text) => {
    if (keyboard.editors.wereOn(line, text)) return true
    const reader = program.lastDelivery?.readerBefore
    const wasAskedFor = reader?.state === "reading" && !reader.surroundings?.hearsOthers
    return !wasAskedFor && cues.startsWithCommandPrompt(text)
  }
