// The verdict says that a program waits. This says what for, which decides whether a person is called.
import * as Effect from "effect/Effect"
import { hasFailed } from "../shell/Command.js"
import { addresseeOf, isShellKind } from "./commands/addressee.js"
import * as cues from "./cues.js"
import type { DialogueParts } from "./DialogueParts.js"
import type { SessionState } from "./SessionState.js"
import { type ScreenText, screenText } from "./screenText.js"
import type { Verdict } from "./verdict.js"

export type Asked = Pick<SessionState, "is" | "exitCode">

/** How many lines a menu and its question may take, at the end of the screen. */
const menuLines = 20

/** A question, and below it numbered answers with a pointer at one, as coding agents draw when they want leave. */
const menu = /\?[\s│]*\n(?:.*\n){0,10}?[\s│]*[❯›>▸●] +\d[.)] /u

/** The signs that end a prompt for a command or a chat, and never a question. */
const promptSign = /[>❯›»λ➜→▶$#%]\s*$/u

/** The button of a box of dialog's or whiptail's. */
const okButton = /< *(?:OK|Ok) *>/

/** A menu that has been answered may stay on the screen, with a prompt or a report below it. */
const showsMenu = ({ lines }: ScreenText): boolean => {
  const text = lines.slice(-menuLines).join("\n")
  const found = menu.exec(text)
  return found !== null && !/^[\s│]*[>❯›](?! +\d[.)] )/mu.test(text.slice(found.index + found[0].length))
}

const byLooks = (shown: ScreenText, prompt: string, { because }: Verdict): Asked["is"] => {
  const isCommandPrompt = cues.isCommandPrompt(prompt) || promptSign.test(prompt)
  if (because === "form" || (showsMenu(shown) && !(isCommandPrompt && shown.afterCursor.trim() === "")))
    return "question"
  if (shown.isAlternate && shown.lines.some((line) => okButton.test(line))) return "question"
  if (isCommandPrompt) return "prompt"
  if (shown.isAlternate || because === "frame") return "waiting"
  const above = shown.lines[shown.at - 1] ?? ""
  return prompt.trim() !== "" || cues.isQuestion(above) || cues.endsWithColon(above) ? "question" : "waiting"
}

/** A shell's prompt, with how its last command ended. One from before a restart does not count. */
const afterLastCommand = ({ observer: { shell }, display }: DialogueParts): Asked => {
  const last = shell.log.endedSince(shell.log.endedCount - 1).at(-1)
  const isOwn = last !== undefined && last.from.line >= (display.screen?.programStart.line ?? 0)
  if (!isOwn) return { is: "prompt" }
  return { is: hasFailed(last) ? "failed" : "prompt", ...(last.exitCode !== undefined && { exitCode: last.exitCode }) }
}

export const whatItAsks = (parts: DialogueParts, verdict: Verdict): Effect.Effect<Asked> =>
  Effect.map(addresseeOf(parts), (addressee): Asked => {
    const { kind, prompt } = addressee
    const { screen } = parts.display
    if (kind === "password") return { is: "password" }
    if (kind === "shell") return afterLastCommand(parts)
    // A watcher's "Press Enter to run the tests" is an offer.
    if (screen === undefined || kind === "pager" || verdict.because === "watcher") return { is: "waiting" }
    if (isShellKind(addressee)) return { is: "prompt" }
    return { is: kind === "other" ? byLooks(screenText(screen), prompt, verdict) : "question" }
  })
