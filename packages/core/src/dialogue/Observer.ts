import type * as Clock from "effect/Clock"
import type { Reader } from "../driver/PtyDriver.js"
import type { Typing } from "../input/Keyboard.js"
import type { Display } from "../screen/Display.js"
import { ShellMarks } from "../shell/ShellMarks.js"
import * as cues from "./cues.js"
import { readPicture } from "./picture.js"
import {
  cursorLineOf,
  hasLinesAhead,
  type Moment,
  promptIn,
  type ScreenText,
  screenText,
  showsOnlyEcho,
} from "./screenText.js"
import type { Evidence, Typed } from "./verdict.js"
import { isConclusive, witnessOf } from "./witness.js"

/** A key that draws nothing is given three times as long as the quickest of the last echoes took, within these bounds. */
const echoMs = { least: 100, most: 2_000, remembered: 4 }

/** A lone `q`, or anything that ends with Ctrl-C, Ctrl-D, Ctrl-Z or Ctrl-backslash. */
const quitKey = /^[qQ]$|[\x03\x04\x1a\x1c]$/

/** The last write, and how things stood just before it. */
export interface Write extends Omit<Moment, "glance"> {
  readonly glance: ScreenText | undefined
  readonly text: string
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

  /** Undefined until something is typed at the current program. */
  get lastWrite(): Write | undefined {
    return this.#write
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
      this.#write.prompt === (screen && screenText(screen).beforeCursor)
    )
  }

  startProgram(shellNonce: string | undefined): void {
    this.#write = undefined
    this.#display.screen?.whenDrawn(() => this.shell.startProgram(shellNonce))
  }

  /** Hears input just before it is sent. */
  typing(typing: Typing): void {
    const { text, lines, isPaste } = typing
    const { screen } = this.#display
    const glance = screen && screenText(screen)
    const isEnter = submits(typing, glance?.beforeCursor ?? "")
    const ending = endingOf(text, isEnter)
    const isInEditor = glance !== undefined && this.#isInLineEditor(glance)
    const prompt = glance && this.#promptAt(glance, isInEditor)
    // At a prompt, `q` may be the first letter of a command. In a line editor it surely is.
    const mayBeLetter = prompt !== undefined && /^q$/i.test(text)
    this.#write = {
      glance,
      text,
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
    const now = isConclusive(witness) ? undefined : screen && screenText(screen)
    return {
      witness,
      isLineMode,
      isAtMarkedPrompt: this.shell.atPrompt,
      picture: screen && now && readPicture(now, screen.modes, momentOf(this.#write)),
      typed: this.#write && this.#typed(this.#write, now),
    }
  }

  /** A fancy prompt looks like any text, but a shell has marked it, or its line editor has asked for bracketed paste. */
  #isInLineEditor({ isAlternate, beforeCursor }: ScreenText): boolean {
    if (isAlternate || beforeCursor === "") return false
    return this.shell.atPrompt || this.#display.screen?.modes.bracketedPaste === true
  }

  /** The prompt that the cursor's line begins with. Once a key has been typed there, only the last write knows it. */
  #promptAt(glance: ScreenText, isInEditor: boolean): string | undefined {
    const earlier = this.hasUnfinishedLine ? this.#write?.prompt : undefined
    if (earlier !== undefined && glance.beforeCursor.startsWith(earlier)) return earlier
    return promptIn(glance) ?? (isInEditor ? glance.beforeCursor : undefined)
  }

  #typed(write: Write, now: ScreenText | undefined): Typed {
    const moment = momentOf(write)
    const shows = (sign: (now: ScreenText, moment: Moment) => boolean): boolean =>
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
