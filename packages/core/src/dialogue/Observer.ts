import type * as Clock from "effect/Clock"
import type { Reader, Surroundings } from "../driver/PtyDriver.js"
import type { Typing } from "../input/Keyboard.js"
import type { Display } from "../screen/Display.js"
import { ShellMarks } from "../shell/ShellMarks.js"
import * as cues from "./cues.js"
import { type Glance, glanceAt, hasLinesAhead, type Moment, promptIn, readPicture, showsOnlyEcho } from "./picture.js"
import type { Evidence, Reading, Typed } from "./verdict.js"

/** A key that draws nothing is given three times as long as the last echoes took, within these bounds. */
const echoMs = { least: 100, most: 2_000, remembered: 4 }

/** `q`, Ctrl-C, Ctrl-D, Ctrl-Z and Ctrl-backslash, or a line of only `q`. */
const quitKey = /^[qQ]$|[\x03\x04\x1a\x1c]$/

/** The last write, and how things stood just before it. */
interface Write extends Omit<Moment, "glance"> {
  readonly glance: Glance | undefined
  readonly endsWith: Typed["endsWith"]
  readonly at: number
  /** The end of the output. */
  readonly cursor: number
  readonly wasAtMark: boolean
  readonly isPaste: boolean
  readonly commandCount: number
  /** Bracketed paste has gone off since. */
  hasEditorLeft: boolean
  /** No output has come since. */
  isSilent: boolean
}

/** Watches what is typed and what is drawn, and gathers from that the evidence of whether the program waits. */
export class Observer {
  readonly shell = new ShellMarks()
  readonly #display: Display
  readonly #clock: Clock.Clock
  #write: Write | undefined
  #echoTimes: Array<number> = []
  /** The write whose command has been counted as one with no exit code. */
  #counted: Write | undefined

  constructor(display: Display, clock: Clock.Clock) {
    this.#display = display
    this.#clock = clock
    display.screen?.listeners.add(this.shell).add({
      bracketedPaste: (enabled) => {
        if (!enabled && this.#write !== undefined) this.#write.hasEditorLeft = true
      },
    })
    display.output.listeners.add({
      onText: () => {
        if (!this.#write?.isSilent) return
        this.#write.isSilent = false
        this.#echoTimes = [...this.#echoTimes, display.output.lastOutputAt - this.#write.at].slice(-echoMs.remembered)
      },
    })
  }

  /** The lines that Enter ended in the last write. */
  get typedLines(): ReadonlyArray<string> {
    return this.#write?.lines ?? []
  }

  /** Something has been typed since the last Enter, and may stand at the prompt. */
  get hasUnfinishedLine(): boolean {
    return this.#write?.endsWith === "key"
  }

  /** The prompt at the cursor is one at which a line editor took the last Enter. */
  get isAtKnownEditor(): boolean {
    const { screen } = this.#display
    return (
      this.#write?.hasEditorLeft === true &&
      this.#write.prompt !== undefined &&
      this.#write.prompt === (screen && glanceAt(screen).beforeCursor)
    )
  }

  /**
   * Whether a line that was written before the prompt at the cursor was seen cannot be meant for it. Behind a relay
   * there are no marks and no modes to show a question or a password prompt, so only its words can.
   */
  isUnfit(line: string): boolean {
    const { screen } = this.#display
    const prompt = screen === undefined ? "" : glanceAt(screen).beforeCursor
    return cues.isPasswordPrompt(prompt) || (cues.asksToConfirm(prompt) && !cues.isShortAnswer(line))
  }

  startProgram(shellNonce: string | undefined): void {
    this.#write = undefined
    this.#display.screen?.whenDrawn(() => this.shell.startProgram(shellNonce))
  }

  /** Hears input just before it is sent. */
  typing({ text, lines, isPaste }: Typing): void {
    const { screen, output } = this.#display
    const glance = screen && glanceAt(screen)
    const earlier = this.#write?.prompt
    const isAtEarlier = earlier !== undefined && glance?.beforeCursor.startsWith(earlier) === true
    const isAnswer = /^[yYnN]$/.test(text) && cues.isYesOrNo(glance?.beforeCursor ?? "")
    const isEnter = isAnswer || (lines.length > 0 && !(isPaste && !text.endsWith("\r")))
    const endsWith = text.endsWith("\x1b") ? "escape" : isEnter ? "enter" : quitKey.test(text) ? "quit" : "key"
    const wasAtMark = this.shell.atPrompt
    // A fancy prompt looks like any text, but its line editor has asked for bracketed paste.
    const isInEditor =
      glance?.isAlternate === false && (wasAtMark || screen?.modes.bracketedPaste) && glance.beforeCursor !== ""
    const prompt =
      glance &&
      (isAtEarlier && this.hasUnfinishedLine
        ? earlier
        : (promptIn(glance) ?? (isInEditor ? glance.beforeCursor : undefined)))
    this.#write = {
      glance,
      prompt,
      lines: isEnter ? lines : [],
      isCommand: isEnter || (endsWith === "quit" && !(prompt !== undefined && /^q$/i.test(text))),
      endsWith: endsWith === "quit" && prompt !== undefined && /^q$/i.test(text) && isInEditor ? "key" : endsWith,
      at: this.#clock.unsafeCurrentTimeMillis(),
      cursor: output.raw.end,
      wasAtMark,
      isPaste,
      commandCount: this.shell.commandCount,
      hasEditorLeft: false,
      isSilent: true,
    }
    if (screen && glance?.isAlternate === false && lines.length > 0)
      this.shell.enterTyped(glance.first + glance.at, lines, screen.size.cols)
  }

  /** `before` is who was reading just before the last write. */
  evidence(reader: Reader, before: Reader | undefined, isLineMode: boolean): Evidence {
    const witness =
      reader.state === "reading" ? readingOf(reader, before) : reader.state === "busy" ? "no reader" : "unknown"
    const { screen } = this.#display
    const write = this.#write
    const isCertain =
      witness === "no reader" || (witness !== "unknown" && witness.isAlone && witness.timeoutMs === undefined)
    // A look at the screen makes it draw, which a flood should be spared.
    const now = isCertain ? undefined : screen && glanceAt(screen)
    const moment = write?.glance && { ...write, glance: write.glance }
    return {
      witness,
      isLineMode,
      isAtMarkedPrompt: this.shell.atPrompt,
      picture: screen && now && readPicture(screen, now, moment),
      typed: write && {
        endsWith: write.endsWith,
        ageMs: this.#clock.unsafeCurrentTimeMillis() - write.at,
        isAnswered: !write.isSilent && !(write.endsWith === "enter" && now && moment && showsOnlyEcho(now, moment)),
        echoMs: Math.min(
          echoMs.most,
          Math.max(echoMs.least, 3 * Math.min(...this.#echoTimes, this.#echoTimes.length > 0 ? Infinity : 0)),
        ),
        atPrompt: write.wasAtMark ? "marked" : write.prompt === undefined ? undefined : "seen",
        isEditorBack: write.hasEditorLeft && screen?.modes.bracketedPaste === true,
        hasLinesAhead:
          !write.isPaste &&
          !write.hasEditorLeft &&
          now !== undefined &&
          moment !== undefined &&
          hasLinesAhead(now, moment),
      },
    }
  }

  /**
   * True, once, if the last write was a command to a shell that marks nothing, and its prompt is back. That command has
   * ended, with a code that cannot be known. `isShell` says that the program in the foreground is one.
   */
  takeUnmarkedCommand(isShell: boolean): boolean {
    const write = this.#write
    const { screen } = this.#display
    if (!this.mayHaveUnmarkedCommand || write?.prompt === undefined || screen === undefined) return false
    const { beforeCursor } = glanceAt(screen)
    // A shell that asks a question again is running a script, and is not back at its own prompt.
    const isBack = cues.isShellPrompt(beforeCursor)
      ? cues.isShellPrompt(write.prompt) || write.prompt === "> "
      : isShell && beforeCursor === write.prompt && beforeCursor !== "> " && !cues.isQuestion(beforeCursor)
    if (isBack) this.#counted = write
    return isBack
  }

  get mayHaveUnmarkedCommand(): boolean {
    const write = this.#write
    if (write === undefined || write === this.#counted || write.prompt === undefined || write.wasAtMark) return false
    return write.commandCount === this.shell.commandCount && write.lines.some((line) => /^\s*[^#\s]/.test(line))
  }
}

/** A driver that tells nothing of the surroundings means by `reading` that the program waits. */
const alone: Surroundings = { process: 0, isAlone: true, isRunning: false, hasTimer: false, hearsOthers: false }

const readingOf = (reader: Extract<Reader, { state: "reading" }>, before: Reader | undefined): Reading => {
  const { surroundings = alone, timeoutMs } = reader
  const earlier = before?.state === "reading" ? before.surroundings : undefined
  const { process, newestChild } = surroundings
  const isNewChild = earlier !== undefined && (newestChild ?? -1) > (earlier.newestChild ?? -1)
  return {
    ...surroundings,
    timeoutMs: reader.surroundings && timeoutMs,
    isSameProcess: earlier?.process === process,
    children: newestChild === undefined ? "none" : isNewChild ? "new" : "old",
  }
}
