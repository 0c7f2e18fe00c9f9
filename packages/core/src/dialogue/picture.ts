// Reads the screen as a person would, for the verdict.
import type { Modes } from "../screen/Emulator.js"
import * as cues from "./cues.js"
import { cursorLineOf, type Moment, type ScreenText } from "./screenText.js"
import type { Picture } from "./verdict.js"

/** A prompt library's frame, or a progress display, is rarely taller. */
const frameLines = 30

/** A spinner or a progress bar is looked for this many lines from the cursor. */
const near = { above: 6, below: 3 }

/** A question may have the cursor this many lines below it. */
const questionDistance = 2

/** On an alternate screen with more lines than this, words such as "Loading" are likely a file's. */
const sparseLines = 3

/** A command's echo is known by this much of its start, since a longer one may wrap. */
const echoLength = 60

const hasText = (line: string): boolean => line !== ""

/** A full-screen program would have drawn at or below the cursor. The last row may be tmux's status line. */
const isEmptyPane = ({ isAlternate, lines, at, rows, beforeCursor, afterCursor }: ScreenText): boolean =>
  isAlternate && beforeCursor + afterCursor === "" && !lines.slice(at + 1, rows - 1).some(hasText)

/** A shell inside tmux whose command has not ended, or an editor whose cursor is still on its `:` line. */
const isInCommand = (now: ScreenText, { glance: then, prompt, lines: typed }: Moment): boolean => {
  const command = typed.at(-1)
  if (command === undefined || !then.isAlternate) return false
  if (prompt === undefined) {
    if (!command.startsWith(":")) return false
    // vim runs `:!` on the normal screen.
    if (!now.isAlternate) return command.includes("!") && now.beforeCursor === ""
    return now.at >= now.rows - 2 && now.at !== then.at
  }
  if (!now.isAlternate) return false
  // A full-screen program would have wiped the command.
  const echo = (prompt + command).slice(0, echoLength).trimEnd()
  return now.lines.slice(0, now.at + 1).some((line) => line.includes(echo)) || isEmptyPane(now)
}

/** The screen now, beside the moment of the last write. */
class Comparison {
  readonly #now: ScreenText
  readonly #modes: Modes
  readonly #moment: Moment | undefined
  /** The screen before the last write, unless the other of the two screens was showing then. */
  readonly #then: ScreenText | undefined
  /** The lines of text that may still ask something, or show work. */
  readonly #current: ReadonlyArray<string>

  constructor(now: ScreenText, modes: Modes, moment: Moment | undefined) {
    this.#now = now
    this.#modes = modes
    this.#moment = moment
    this.#then = moment?.glance.isAlternate === now.isAlternate ? moment.glance : undefined
    const top = now.isAlternate ? 0 : now.at - frameLines
    this.#current = now.lines.filter((line, index) => index >= top && hasText(line) && this.#isCurrent(index))
  }

  get beforeCursor(): Picture["beforeCursor"] {
    if (this.#isAtSamePrompt) return "same prompt"
    if (this.#isStillTyping || this.#asks) return "question"
    return this.#now.beforeCursor === "" ? "nothing" : "text"
  }

  get looksBusy(): boolean {
    return this.#now.isAlternate ? this.#alternateLooksBusy : this.#normalLooksBusy
  }

  #hasChanged(index: number): boolean {
    const [now, then] = [this.#now, this.#then]
    return then?.lines[now.first + index - then.first] !== now.lines[index]
  }

  /** After a command, only what has been drawn since is current. */
  #isCurrent(index: number): boolean {
    const [now, then] = [this.#now, this.#then]
    if (!this.#moment?.isCommand) return true
    // The line on which it was typed has changed too, but holds only its echo, and a question that has had its answer.
    const wasTypedOn = then !== undefined && now.first + index === cursorLineOf(then)
    if (wasTypedOn && !now.isAlternate && this.#modes.cursorVisible) return false
    return this.#hasChanged(index)
  }

  /** A prompt library or a progress display hides the cursor, and redraws a few lines of the normal screen. */
  get #isFrame(): boolean {
    return !this.#now.isAlternate && !this.#modes.cursorVisible
  }

  get #isAtSamePrompt(): boolean {
    const [{ beforeCursor }, moment] = [this.#now, this.#moment]
    if (moment?.prompt === undefined) return false
    return moment.isCommand ? beforeCursor === moment.prompt : beforeCursor.startsWith(moment.prompt)
  }

  /** The last write was a key at a prompt, so the text before the cursor ends with its echo. */
  get #isStillTyping(): boolean {
    const { isAlternate, beforeCursor } = this.#now
    if (this.#moment?.isCommand !== false || isAlternate || beforeCursor === "") return false
    return this.#modes.bracketedPaste || cues.isPrompt(this.#then?.beforeCursor ?? "")
  }

  get #asks(): boolean {
    const { isAlternate, beforeCursor, afterCursor } = this.#now
    if (isAlternate) return beforeCursor !== "" && afterCursor.trim() === "" && cues.isPrompt(beforeCursor)
    if (this.#isFrame && this.#current.some(cues.isOpenQuestion)) return true
    if (beforeCursor === "") return cues.isQuestion(this.#lastLine)
    // A line editor that has taken an unfinished command indents its next line.
    if (beforeCursor.trim() === "") return this.#modes.bracketedPaste
    return cues.isPrompt(beforeCursor) || (this.#modes.cursorVisible && cues.isOpenQuestion(beforeCursor))
  }

  /** The last text at or just above the cursor, if it is current. */
  get #lastLine(): string {
    const { lines, at } = this.#now
    const last = lines.slice(0, at + 1).findLastIndex(hasText)
    return last >= 0 && at - last <= questionDistance && this.#isCurrent(last) ? (lines[last] ?? "") : ""
  }

  get #alternateLooksBusy(): boolean {
    const { lines } = this.#now
    const isSparse = lines.filter(hasText).length <= sparseLines
    const changed = lines.filter((line, index) => hasText(line) && this.#hasChanged(index))
    return changed.some(
      (line) => cues.hasSpinner(line) || cues.isPercentage(line) || (isSparse && cues.showsProgress(line)),
    )
  }

  get #normalLooksBusy(): boolean {
    const { lines, at, beforeCursor } = this.#now
    const nearby = lines
      .slice(Math.max(0, at - near.above), at + near.below + 1)
      .filter((line) => this.#current.includes(line))
    // Only a program that redraws several lines can have a spinner away from the cursor.
    if ((this.#isFrame || this.#modes.bracketedPaste) && nearby.some(cues.hasSpinner)) return true
    if (this.#isFrame) {
      const hasQuestion = this.#current.some((line) => cues.isOpenQuestion(line) || cues.isQuestion(line))
      return !hasQuestion && nearby.some(cues.showsProgress)
    }
    if (this.#isAtSamePrompt) return false
    if (cues.hasSpinner(beforeCursor)) return true
    return cues.showsProgress(beforeCursor) && !cues.isPrompt(beforeCursor) && !this.#isStillTyping
  }
}

export const readPicture = (now: ScreenText, modes: Modes, moment: Moment | undefined): Picture => {
  const { isAlternate, lines, at, rows } = now
  const { beforeCursor, looksBusy } = new Comparison(now, modes, moment)
  // A new pane of tmux is empty until its shell prompts. Low on the screen, an editor's cursor may have as little below it.
  const isShellStarting = modes.cursorVisible && at < rows / 2 && isEmptyPane(now) && moment?.isCommand !== false
  return {
    isAlternate,
    isBlank: lines.length === 0,
    isFrameOpen: modes.frameOpen,
    isCursorHidden: !modes.cursorVisible && Boolean(lines[at] || lines[at - 1]),
    isDrawnAround: lines.length > at + 1,
    beforeCursor,
    looksBusy,
    isInCommand: isShellStarting || (moment !== undefined && isInCommand(now, moment)),
    hasClosed: moment?.glance.isAlternate === true && !isAlternate,
  }
}
