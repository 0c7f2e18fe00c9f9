import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { TypeFailure } from "../../input/Input.js"
import type { Screen } from "../../screen/Screen.js"
import type { MarkedShell } from "../../shell/MarkedShell.js"
import { untilInput } from "../conditions.js"
import * as cues from "../cues.js"
import type { DialogueParts } from "../DialogueParts.js"
import { screenText } from "../screenText.js"
import type { Addressee } from "./addressee.js"
import { textAfter } from "./hearTyping.js"
import { comesTrue, reactionMs, settle } from "./settle.js"
import { emptyLine } from "./UnenteredText.js"

/** What came of making room for a line. */
export interface Room {
  /** The text that was taken away, if any is known of. */
  readonly cleared?: string | undefined
  /** Text may be there unseen, so `emptyLine` must go ahead of the line. */
  readonly needsEmptying?: boolean
  /** The text is still there. */
  readonly isStuck?: boolean
}

/** Types Ctrl-C at a shell that has our marks, and waits for a new prompt. */
export const cancelLine = (parts: DialogueParts): Effect.Effect<void, TypeFailure> =>
  Effect.gen(function* () {
    const { display, keyboard, observer } = parts
    const { shell } = observer
    const { promptCount } = shell
    const watched = { ...parts, isTyped: () => true, startedAt: yield* Clock.currentTimeMillis, idleMs: reactionMs }
    const isBack = (): boolean => shell.promptCount > promptCount && shell.isReadyForCommand
    // While fish is drawing its prompt again, Ctrl-C only interrupts that. Behind a relay that cannot be seen.
    for (let tries = 0; tries < 3 && !isBack() && !display.hasEnded; tries++) {
      yield* Effect.timeoutOption(Effect.interruptible(untilInput(watched)), reactionMs)
      yield* keyboard.write("\x03")
      yield* comesTrue(display, isBack, reactionMs / 2)
    }
    yield* settle(display)
  })

const atMarkedPrompt = (parts: DialogueParts, screen: Screen, marked: MarkedShell, prompt: string) =>
  Effect.gen(function* () {
    const { shell } = parts.observer
    const { current: typed } = parts.unentered
    const shown = screenText(screen)
    const { cursor } = screen.lines()
    const { promptEnd, traits } = marked
    // If a key comes right behind Ctrl-C, bash puts the interrupt off, and it then eats the next line's first letter.
    if (traits.language === "bash" && parts.unentered.interruptedAt === shell.promptCount) {
      yield* cancelLine(parts)
      return { cleared: shown.beforeCursor.slice(promptEnd?.column).trim() || undefined, needsEmptying: true }
    }
    if (typed?.began?.isAtMark && typed.began.promptCount === shell.promptCount) {
      const cleared = (typed.isPlain ? typed.text : textAfter(prompt, shown) || typed.text) || undefined
      if (typed.isPlain && !typed.text.includes("\n")) return { cleared, needsEmptying: cleared !== undefined }
      // The editor may hold several lines, or be in a search or in vi's command mode. Only Ctrl-C ends all of those.
      yield* cancelLine(parts)
      return { cleared, needsEmptying: true }
    }
    // The shell may have put text there itself, as `histverify` does.
    const isPastPrompt = promptEnd !== undefined && promptEnd.line === cursor.line && promptEnd.column < cursor.column
    const shownText = isPastPrompt
      ? shown.beforeCursor.slice(promptEnd.column)
      : shown.beforeCursor.slice(prompt.length)
    // Without a line editor, text that was typed ahead never shows at the prompt. A single key was likely read.
    const unseenText = traits.isCooked && typed?.isPlain && typed.text.length > 1 ? typed.text : undefined
    const isOurs = typed !== undefined || shell.log.entries.at(-1)?.outcome === "refused"
    return { cleared: (isOurs && shownText) || unseenText, needsEmptying: typed !== undefined || isPastPrompt }
  })

/** Takes away what somebody typed and never entered, so that a line goes alone. */
export const makeRoom = (parts: DialogueParts, { kind, prompt }: Addressee): Effect.Effect<Room, TypeFailure> =>
  Effect.gen(function* () {
    const { display, keyboard, observer, unentered } = parts
    const { screen } = display
    const marked = observer.shell.innermost
    if (screen === undefined || kind === "pager" || kind === "key") return {}
    if (kind === "shell" && marked !== undefined) return yield* atMarkedPrompt(parts, screen, marked, prompt)
    const typed = unentered.current
    if (typed === undefined) return {}
    const isAtShell = kind === "localShell" || kind === "shellLike"
    const shown = screenText(screen)
    const text = textAfter(prompt, shown)
    // In a menu or an editor, keys are moves and not a line. There the next line is meant to go on from them.
    const isLine = shown.isAlternate ? isAtShell : isAtShell || cues.isCommandPrompt(prompt) || typed.text !== ""
    if (text === "" || !isLine) return { needsEmptying: isAtShell }
    if (typed.text.includes("\n")) return { isStuck: true }
    yield* keyboard.write(emptyLine)
    const isEmpty = (): boolean => screenText(screen).beforeCursor.trimEnd() === prompt.trimEnd()
    if (!(yield* comesTrue(display, isEmpty, reactionMs))) return { isStuck: true }
    yield* settle(display)
    unentered.forget()
    return { cleared: typed.isPlain ? typed.text : text }
  })
