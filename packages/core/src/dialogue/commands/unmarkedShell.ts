// Knows a shell that does not have our marks, by the kernel and by its prompt.
import * as Effect from "effect/Effect"
import type { ForegroundProgram } from "../../driver/PtyDriver.js"
import type { Screen } from "../../screen/Screen.js"
import type { DialogueParts } from "../DialogueParts.js"
import { isAdoptable, isEditor, isShell } from "../programs.js"
import { cursorLineOf, type ScreenText, screenText } from "../screenText.js"
import { promptOf } from "./hearTyping.js"
import { looksLikeContinuation, looksLikeQuestion, looksLikeShell } from "./prompts.js"

/** What there is to judge by. */
export interface Sight {
  readonly screen: Screen
  readonly shown: ScreenText
  readonly prompt: string
  readonly program: ForegroundProgram | undefined
}

/**
 * The program in the foreground. A shell there that is not the one who reads is no guide to who does, and counts as
 * unknown: it may be a script around `ssh`.
 */
export const foregroundOf = ({ program }: DialogueParts): Effect.Effect<ForegroundProgram | undefined> =>
  Effect.gen(function* () {
    const leader = yield* program.process?.foreground ?? Effect.succeed(undefined)
    if (leader === undefined || !isShell(leader.name)) return leader
    const reader = yield* program.reader
    const readerPid = reader.state === "reading" ? reader.surroundings?.process : undefined
    return (readerPid === undefined ? leader.controlsJobs !== false : readerPid === leader.pid) ? leader : undefined
  })

/** These builtins make an interactive shell read with a prompt of the user's choosing. */
const readsByItself = /(?:^|[\s;&|({])(?:read|select|vared)\s/

/** The program in the foreground is the very shell that has our marks, unless it has replaced itself unseen. */
const isMarkedShell = ({ observer: { shell }, program: own }: DialogueParts, { program }: Sight): boolean =>
  shell.innermost !== undefined &&
  program?.pid === (shell.innermost.pid ?? own.process?.pid) &&
  !/\bexec\b/.test(shell.running?.text ?? "")

/** Any text can be a theme's prompt. It is taken for one wherever no function of the shell's can be asking. */
const isAtOwnPrompt = (parts: DialogueParts, sight: Sight): boolean => {
  const { shell } = parts.observer
  const { screen, prompt, program } = sight
  const isEditing = screen.modes.bracketedPaste
  if (prompt.trim() === "" || looksLikeQuestion(prompt)) return false
  // A start-up file or an alias may have run `exec`.
  if (isMarkedShell(parts, sight))
    return isEditing && (shell.innermost?.phase === "starting" || prompt === shell.markedPrompt)
  return isEditing || (program?.controlsJobs === true && !shell.isRunningUnmarked)
}

export const unmarkedShellAt = (parts: DialogueParts, sight: Sight): "localShell" | "shellLike" | undefined => {
  const { shell } = parts.observer
  const { running, knownPrompt, isRunningUnmarked } = shell
  const { shown, prompt, program } = sight
  const { name = "", controlsJobs } = program ?? {}
  if (isEditor(name) || (isShell(name) && (controlsJobs === false || readsByItself.test(running?.text ?? ""))))
    return undefined
  // A shell's first prompt is its main one, whatever it looks like.
  const isNewShell = isAdoptable(name) && controlsJobs === true && !isRunningUnmarked && !isMarkedShell(parts, sight)
  if (looksLikeContinuation(prompt) && isNewShell && shell.log.lastNumber === (running?.number ?? 0))
    return "localShell"
  // A REPL may prompt with `> ` too, but it prints a greeting first.
  if (looksLikeContinuation(prompt))
    return prompt === knownPrompt || (isRunningUnmarked && cursorLineOf(shown) === running?.from.line)
      ? "shellLike"
      : undefined
  // A background job may have printed below the prompt.
  const isStillThere = knownPrompt !== undefined && !isRunningUnmarked && shown.beforeCursor === ""
  const looksRight = looksLikeShell(prompt, shown) || shell.atPrompt || prompt === knownPrompt || isStillThere
  if (isShell(name) && !shown.isAlternate && (looksRight || isAtOwnPrompt(parts, sight)))
    return isAdoptable(name) ? "localShell" : "shellLike"
  return looksRight ? "shellLike" : undefined
}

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
    if (shown.beforeCursor === "" || !(shown.isAlternate || cursor.line >= running.from.line)) return
    const prompt = promptOf(shown, parts.unentered.current)
    const sight = { screen, shown, prompt, program: yield* foregroundOf(parts) }
    const kind = shell.running === running ? unmarkedShellAt(parts, sight) : undefined
    if (kind === undefined) return
    const promptStart = { line: cursor.line, column: 0 }
    if (shell.isRunningUnmarked) shell.endUnmarked({ to: promptStart })
    else if (kind === "localShell" && isMarkedShell(parts, sight)) shell.loseInnermost(promptStart)
    else running.cause = kind === "localShell" ? "innerShell" : "notAdopted"
    shell.knownPrompt = prompt
  })
