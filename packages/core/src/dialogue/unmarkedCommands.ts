// What a prompt's text tells where no shell marks it.
import { isCommand } from "../shell/ShellMarks.js"
import * as cues from "./cues.js"
import type { DialogueParts } from "./DialogueParts.js"
import { screenText } from "./screenText.js"
import type { Write } from "./Write.js"

/** The writes whose commands have been counted as ones with no exit code. */
const counted = new WeakSet<Write>()

/**
 * Whether a line that was written before the prompt at the cursor was seen cannot be meant for it. Behind a relay
 * there are no marks and no modes to show a question or a password prompt, so only its words can.
 */
export const isUnfit = ({ display: { screen } }: DialogueParts, line: string): boolean => {
  const prompt = screen === undefined ? "" : screenText(screen).beforeCursor
  return cues.isPasswordPrompt(prompt) || (cues.asksToConfirm(prompt) && !cues.isShortAnswer(line))
}

export const mayHaveUnmarkedCommand = ({ observer: { lastWrite: write, shell } }: DialogueParts): boolean => {
  if (write === undefined || counted.has(write) || write.prompt === undefined || write.wasAtMark) return false
  return write.commandCount === shell.commandCount && write.lines.some(isCommand)
}

/**
 * True, once, if the last write was a command to a shell that marks nothing, and its prompt is back. That command has
 * ended, with a code that cannot be known. `isShell` says that the program in the foreground is one.
 */
export const takeUnmarkedCommand = (parts: DialogueParts, isShell: boolean): boolean => {
  const write = parts.observer.lastWrite
  const { screen } = parts.display
  if (!mayHaveUnmarkedCommand(parts) || write?.prompt === undefined || screen === undefined) return false
  const { beforeCursor } = screenText(screen)
  // A shell that asks a question again is running a script, and is not back at its own prompt.
  const isBack = cues.isShellPrompt(beforeCursor)
    ? cues.isShellPrompt(write.prompt) || write.prompt === "> "
    : isShell && beforeCursor === write.prompt && beforeCursor !== "> " && !cues.isQuestion(beforeCursor)
  if (isBack) counted.add(write)
  return isBack
}
