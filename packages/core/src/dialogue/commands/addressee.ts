import * as Effect from "effect/Effect"
import type { ForegroundProgram } from "../../driver/PtyDriver.js"
import { isPasswordPrompt } from "../../input/passwordPrompts.js"
import type { Screen } from "../../screen/Screen.js"
import * as cues from "../cues.js"
import type { DialogueParts } from "../DialogueParts.js"
import { isEditor, isPager, isShell } from "../programs.js"
import { screenText } from "../screenText.js"
import { promptOf } from "./hearTyping.js"
import { asksForAKey, asksToConfirm, looksLikePager, showsYesAndNo } from "./prompts.js"
import { foregroundOf, unmarkedShellAt } from "./unmarkedShell.js"

/** Who would get a line that was entered now. */
export interface Addressee {
  /**
   * | Kind | Is |
   * |---|---|
   * | `shell` | A shell with our marks, at its main prompt |
   * | `continuation` | The same, asking for the rest of a command |
   * | `localShell` | A shell without them, which the kernel names |
   * | `shellLike` | A prompt that only looks like a shell's |
   * | `key` | A read of one key |
   * | `confirm` | A yes-or-no question |
   */
  readonly kind: "shell" | "continuation" | "localShell" | "shellLike" | Asking
  readonly prompt: string
  /** Undefined at a marked prompt, where it is not asked for, and where the driver cannot tell. */
  readonly program?: ForegroundProgram | undefined
  readonly isLineMode?: boolean | undefined
  /** Behind a relay, the command that an adopted shell is running. */
  readonly remoteCommand?: string | undefined
}

type Asking = "password" | "pager" | "key" | "confirm" | "other"

export const isShellKind = ({ kind }: Addressee): boolean =>
  kind === "shell" || kind === "continuation" || kind === "localShell" || kind === "shellLike"

/** A pager's first prompt can be any text, such as a file's name, but it fills the last row in reverse video. */
const isAtStatusLine = (screen: Screen): boolean => {
  const { rows, cursor } = screen.styledView()
  const runs = rows[cursor.row]?.filter(({ text }) => text.trim() !== "") ?? []
  return cursor.row === rows.length - 1 && runs.length > 0 && runs.every((run) => run.style.inverse)
}

export const addresseeOf = (parts: DialogueParts): Effect.Effect<Addressee> =>
  Effect.gen(function* () {
    const { display, keyboard, observer, unentered } = parts
    const { screen } = display
    const { shell } = observer
    if (screen === undefined) return { kind: (yield* keyboard.hiddenInput.now) ? "password" : "other", prompt: "" }
    const shown = screenText(screen)
    const prompt = promptOf(shown, unentered.current)
    if (shell.isReadyForCommand) return { kind: "shell", prompt }
    if (shell.wantsMore) return { kind: "continuation", prompt }

    const program = yield* foregroundOf(parts)
    const name = program?.name ?? ""
    const isHidden = yield* isShell(name) ? keyboard.hiddenInput.now : keyboard.hiddenInput.afterWait
    const modes = keyboard.hiddenInput.lastModes
    const isEchoed = modes?.lineMode === true && modes.echo
    // A line editor turns echo off or asks for bracketed paste. A shell's `read -n 1` need do neither.
    const takesKeys =
      modes?.lineMode === false &&
      !shown.isAlternate &&
      !screen.modes.bracketedPaste &&
      (modes.echo || (isShell(name) && !cues.isCommandPrompt(prompt)))
    const lastLine = shown.beforeCursor || (shown.lines[shown.at - 1] ?? "")
    const asking = (): Asking => {
      const mayBePager = modes?.lineMode !== true && !isEditor(name) && shown.beforeCursor !== ""
      if (isPager(name) || (mayBePager && (looksLikePager(shown.beforeCursor) || isAtStatusLine(screen))))
        return "pager"
      if (takesKeys || (shown.isAlternate ? showsYesAndNo(shown) : asksForAKey(lastLine))) return "key"
      return asksToConfirm(prompt || lastLine) ? "confirm" : "other"
    }
    const isPassword = isHidden || (!isEchoed && isPasswordPrompt(prompt))
    const kind = isPassword ? "password" : (unmarkedShellAt(parts, { screen, shown, prompt, program }) ?? asking())
    const remoteCommand = shell.innermost?.isRemote ? shell.running?.text : undefined
    return { kind, prompt, program, isLineMode: modes?.lineMode, remoteCommand }
  })
