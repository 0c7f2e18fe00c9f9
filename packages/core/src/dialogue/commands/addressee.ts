import * as Effect from "effect/Effect"
import type { ForegroundProgram } from "../../driver/PtyDriver.js"
import type { Screen } from "../../screen/Screen.js"
import * as cues from "../cues.js"
import type { DialogueParts } from "../DialogueParts.js"
import { isAdoptable, isEditor, isPager, isShell } from "../programs.js"
import { type ScreenText, screenText } from "../screenText.js"
import { promptOf } from "./hearTyping.js"
import { asksForAKey, looksLikeContinuation, looksLikePager, looksLikeQuestion, looksLikeShell } from "./prompts.js"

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
}

type Asking = "password" | "pager" | "key" | "confirm" | "other"

export const isShellKind = ({ kind }: Addressee): boolean =>
  kind === "shell" || kind === "continuation" || kind === "localShell" || kind === "shellLike"

const foregroundOf = ({ program }: DialogueParts): Effect.Effect<ForegroundProgram | undefined> =>
  program.process?.foreground ?? Effect.succeed(undefined)

/** These builtins make an interactive shell read with a prompt of the user's choosing. */
const readsByItself = /(?:^|[\s;&|({])(?:read|select|vared)\s/

const shellKindOf = (
  { observer: { shell } }: DialogueParts,
  screen: Screen,
  shown: ScreenText,
  prompt: string,
  program: ForegroundProgram | undefined,
): "localShell" | "shellLike" | undefined => {
  const { name = "", controlsJobs } = program ?? {}
  const isShellName = isShell(name)
  if (isEditor(name) || (isShellName && (controlsJobs === false || readsByItself.test(shell.running?.text ?? ""))))
    return undefined
  const looksRight = looksLikeShell(prompt, shown) || shell.atPrompt
  // Any text can be a theme's prompt, but then the shell's line editor is reading.
  const isInEditor =
    screen.modes.bracketedPaste && prompt.trim() !== "" && !looksLikeQuestion(prompt) && !looksLikeContinuation(prompt)
  if (isShellName && !shown.isAlternate && (looksRight || isInEditor))
    return isAdoptable(name) ? "localShell" : "shellLike"
  return looksRight ? "shellLike" : undefined
}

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
      if (takesKeys || (!shown.isAlternate && asksForAKey(lastLine))) return "key"
      return cues.asksToConfirm(prompt || lastLine) ? "confirm" : "other"
    }
    const isPassword = isHidden || (!isEchoed && cues.isPasswordPrompt(prompt))
    const kind = isPassword ? "password" : (shellKindOf(parts, screen, shown, prompt, program) ?? asking())
    return { kind, prompt, program, isLineMode: modes?.lineMode }
  })

/**
 * The program waits for input. If a shell without our marks shows its prompt, then either its own command is over, or
 * the running command has opened it.
 */
export const noticePrompt = (parts: DialogueParts): Effect.Effect<void> =>
  Effect.gen(function* () {
    const { screen } = parts.display
    const { shell } = parts.observer
    const { running } = shell
    if (screen === undefined || running === undefined || shell.wantsMore) return
    const shown = screenText(screen)
    const { cursor } = screen.lines()
    const prompt = promptOf(shown, parts.unentered.current)
    const hasLeftLine = shown.isAlternate || cursor.line >= running.from.line
    if (!hasLeftLine || !(screen.modes.bracketedPaste || shell.atPrompt || looksLikeShell(prompt, shown))) return
    const program = yield* foregroundOf(parts)
    const kind = shell.running === running ? shellKindOf(parts, screen, shown, prompt, program) : undefined
    if (kind === undefined) return
    const promptStart = { line: cursor.line, column: 0 }
    const isSameProcess = program?.pid === (shell.innermost?.pid ?? parts.program.process?.pid)
    if (shell.isRunningUnmarked) shell.endUnmarked({ to: promptStart })
    else if (kind === "localShell" && isSameProcess && !/\bexec\b/.test(running.text)) shell.loseInnermost(promptStart)
    else running.cause = kind === "localShell" ? "innerShell" : "notAdopted"
    shell.knownPrompt = prompt
  })
