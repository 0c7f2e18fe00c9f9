import type * as Clock from "effect/Clock"
import type { Reader } from "../driver/PtyDriver.js"
import type { Typing } from "../input/Keyboard.js"
import type { Display } from "../screen/Display.js"
import { isCommand, ShellMarks } from "../shell/ShellMarks.js"
import * as cues from "./cues.js"
import { cursorLineOf, type Glance, glanceAt, hasLinesAhead, type Moment, promptIn, showsOnlyEcho } from "./glance.js"
import { readPicture } from "./picture.js"
import type { Evidence, Typed } from "./verdict.js"
import { isConclusive, witnessOf } from "./witness.js"

/** A key that draws nothing is given three times as long as the quickest of the last echoes took, within these bounds. */
const echoMs = { least: 100, most: 2_000, remembered: 4 }

/** A lone `q`, or anything that ends with Ctrl-C, Ctrl-D, Ctrl-Z or Ctrl-backslash. */
const quitKey = /^[qQ]$|[\x03\x04\x1a\x1c]$/

/** The last write, and how things stood just before it. */
interface Write extends Omit<Moment, "glance"> {
  readonly glance: Glance | undefined
  readonly endsWith: Typed["endsWith"]
  readonly at: number
  readonly wasAtMark: boolean
  readonly isPaste: boolean
  readonly commandCount: number
  /** Bracketed paste has gone off since. */
  hasEditorLeft: boolean
  /** No output has come since. */
  isSilent: boolean
}

/** Whether a write submits what stands at the cursor. A `y` at a yes-or-no question often needs no Enter for that. */
const submits = ({ text, lines, isPaste }: Typing, beforeCursor: string): boolean => {
  if (/^[yYnN]$/.test(text) && cues.isYesOrNo(beforeCursor)) return true
  // The newlines inside a paste are only text.
  return lines.length > 0 && (!isPaste || text.endsWith("\r"))
}

const endingOf = (text: string, isEnter: boolean): Typed["endsWith"] => {
  if (text.endsWith("\x1b")) return "escape"
  if (isEnter) return "enter"
  return quitKey.test(text) ? "quit" : "key"
}

const momentOf = (write: Write | undefined): Moment | undefined => write?.glance && { ...write, glance: write.glance }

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
  typing(typing: Typing): void {
    const { text, lines, isPaste } = typing
    const { screen } = this.#display
    const glance = screen && glanceAt(screen)
    const isEnter = submits(typing, glance?.beforeCursor ?? "")
    const ending = endingOf(text, isEnter)
    const isInEditor = glance !== undefined && this.#isInLineEditor(glance)
    const prompt = glance && this.#promptAt(glance, isInEditor)
    // At a prompt, `q` may be the first letter of a command. In a line editor it surely is.
    const mayBeLetter = prompt !== undefined && /^q$/i.test(text)
    this.#write = {
      glance,
      prompt,
      lines: isEnter ? lines : [],
      isCommand: isEnter || (ending === "quit" && !mayBeLetter),
      endsWith: ending === "quit" && mayBeLetter && isInEditor ? "key" : ending,
      at: this.#clock.unsafeCurrentTimeMillis(),
      wasAtMark: this.shell.atPrompt,
      isPaste,
      commandCount: this.shell.commandCount,
      hasEditorLeft: false,
      isSilent: true,
    }
    if (screen && glance?.isAlternate === false && lines.length > 0)
      this.shell.enterTyped(cursorLineOf(glance), lines, screen.size.cols)
  }

  /** `before` is who was reading just before the last write. */
  evidence(reader: Reader, before: Reader | undefined, isLineMode: boolean): Evidence {
    const { screen } = this.#display
    const witness = witnessOf(reader, before)
    // A look at the screen makes it draw, which a flood should be spared.
    const now = isConclusive(witness) ? undefined : screen && glanceAt(screen)
    return {
      witness,
      isLineMode,
      isAtMarkedPrompt: this.shell.atPrompt,
      picture: screen && now && readPicture(now, screen.modes, momentOf(this.#write)),
      typed: this.#write && this.#typed(this.#write, now),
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
    return write.commandCount === this.shell.commandCount && write.lines.some(isCommand)
  }

  /** A fancy prompt looks like any text, but a shell has marked it, or its line editor has asked for bracketed paste. */
  #isInLineEditor({ isAlternate, beforeCursor }: Glance): boolean {
    if (isAlternate || beforeCursor === "") return false
    return this.shell.atPrompt || this.#display.screen?.modes.bracketedPaste === true
  }

  /** The prompt that the cursor's line begins with. Once a key has been typed there, only the last write knows it. */
  #promptAt(glance: Glance, isInEditor: boolean): string | undefined {
    const earlier = this.hasUnfinishedLine ? this.#write?.prompt : undefined
    if (earlier !== undefined && glance.beforeCursor.startsWith(earlier)) return earlier
    return promptIn(glance) ?? (isInEditor ? glance.beforeCursor : undefined)
  }

  #typed(write: Write, now: Glance | undefined): Typed {
    const moment = momentOf(write)
    const shows = (sign: (now: Glance, moment: Moment) => boolean): boolean =>
      now !== undefined && moment !== undefined && sign(now, moment)
    const quickestEchoMs = this.#echoTimes.length > 0 ? Math.min(...this.#echoTimes) : 0
    const seenPrompt = write.prompt === undefined ? undefined : "seen"
    return {
      endsWith: write.endsWith,
      ageMs: this.#clock.unsafeCurrentTimeMillis() - write.at,
      isAnswered: !write.isSilent && !(write.endsWith === "enter" && shows(showsOnlyEcho)),
      echoMs: Math.min(echoMs.most, Math.max(echoMs.least, 3 * quickestEchoMs)),
      atPrompt: write.wasAtMark ? "marked" : seenPrompt,
      isEditorBack: write.hasEditorLeft && this.#display.screen?.modes.bracketedPaste === true,
      hasLinesAhead: !write.isPaste && !write.hasEditorLeft && shows(hasLinesAhead),
    }
  }
}
