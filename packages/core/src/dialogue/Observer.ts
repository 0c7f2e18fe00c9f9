import type * as Clock from "effect/Clock"
import type { Reader, TerminalModes } from "../driver/PtyDriver.js"
import type { Typing } from "../input/Keyboard.js"
import type { Display } from "../screen/Display.js"
import type { Screen } from "../screen/Screen.js"
import type { ShellMarks } from "../shell/ShellMarks.js"
import * as cues from "./cues.js"
import { isPlainRead, readingOf } from "./kernelSigns.js"
import { type Drawing, screenSigns } from "./screenSigns.js"
import { type ScreenText, screenText } from "./screenText.js"
import { type Evidence, silence, type Verdict } from "./verdict.js"
import type { Write } from "./Write.js"

/** A key that draws nothing is given three times as long as the quickest of the last echoes took, within these bounds. */
const echoMs = { least: 100, most: 2_000, remembered: 4 }

/** A lone `q`, or anything that ends with Ctrl-C, Ctrl-D, Ctrl-Z or Ctrl-backslash. */
const quitKey = /^[qQ]$|[\x03\x04\x1a\x1c]$/

/** Output that ends by moving the cursor along its row. Modes may follow. */
const placesCursor = /\x1b\[\d*([CDG])(?:\x1b\[\?\d+[hl])*$/

/** Watches what is typed and what is drawn, and gathers from that the evidence of whether the program waits. */
export class Observer {
  readonly shell: ShellMarks
  /** How a wait for input has just ended, until its result has said why. */
  ending: { readonly reason: "input" | "idle"; readonly verdict: Verdict } | undefined
  readonly #display: Display
  readonly #clock: Clock.Clock
  #write: Write | undefined
  #echoTimes: Array<number> = []
  #isPasteNew = false
  #startedAt = 0
  /** When the output since the last write began. */
  #answeredAt: number | undefined

  constructor(display: Display, clock: Clock.Clock, shell: ShellMarks) {
    this.shell = shell
    this.#display = display
    this.#clock = clock
    display.screen?.listeners.add(this.shell).add({
      bracketedPaste: (enabled) => {
        this.#isPasteNew = enabled
        if (!enabled && this.#write !== undefined) this.#write.hasEditorLeft = true
      },
    })
    display.output.listeners.add({
      onText: () => {
        this.#answeredAt ??= display.output.lastOutputAt
        if (!this.#write?.isSilent) return
        this.#write.isSilent = false
        this.#echoTimes = [...this.#echoTimes, this.#answeredAt - this.#write.at].slice(-echoMs.remembered)
      },
    })
  }

  get lastWrite(): Readonly<Write> | undefined {
    return this.#write
  }

  /** The lines that Enter ended in the last write. */
  get typedLines(): ReadonlyArray<string> {
    return this.#write?.lines ?? []
  }

  /** The prompt at the cursor is one at which a line editor took the last Enter. */
  get isAtKnownEditor(): boolean {
    const [{ screen }, write] = [this.#display, this.#write]
    return screen !== undefined && write?.hasEditorLeft === true && write.prompt === screenText(screen).beforeCursor
  }

  startProgram(): void {
    this.#write = this.#answeredAt = this.ending = undefined
    this.#startedAt = this.#clock.unsafeCurrentTimeMillis()
  }

  /** Hears input just before it is sent. */
  typing({ text, lines, isPaste }: Typing): void {
    const { screen } = this.#display
    const [shown, drawing] = [screen && screenText(screen), screen && this.#drawing(screen)]
    const beforeCursor = shown?.beforeCursor ?? ""
    // The newlines inside a paste are only text, and a `y` at a yes-or-no question often needs no Enter.
    const isEnter =
      (lines.length > 0 && (!isPaste || text.endsWith("\r"))) || (/^[yn]$/i.test(text) && cues.isYesOrNo(beforeCursor))
    const isEdited = this.shell.atPrompt || drawing?.bracketedPaste || drawing?.placedBy !== undefined
    const isInEditor = isEdited && shown?.isAlternate === false && beforeCursor !== ""
    const prompt = shown && this.#promptIn(shown, isInEditor)
    // At a prompt, `q` may be the first letter of a command. In a line editor it surely is.
    const mayBeLetter = prompt !== undefined && /^q$/i.test(text)
    const isQuit = quitKey.test(text) && !(mayBeLetter && isInEditor)
    this.#write = {
      lines: isEnter ? lines : [],
      endsWith: text.endsWith("\x1b") ? "escape" : isEnter ? "enter" : isQuit ? "quit" : "key",
      isCommand: isEnter || (isQuit && !mayBeLetter),
      isPaste,
      at: this.#clock.unsafeCurrentTimeMillis(),
      screen: shown,
      prompt,
      wasAtMark: this.shell.atPrompt,
      wasInReadline: isInEditor && drawing?.placedBy === "G",
      wasCursorHidden: drawing?.cursorVisible === false,
      hasEditorLeft: false,
      isSilent: true,
    }
    this.#answeredAt = this.ending = undefined
    if (this.#write.isCommand) this.#isPasteNew = false
    this.#display.output.changes.notify()
  }

  /** `before` is who was reading just before the last write. */
  evidence(reader: Reader, before: Reader | undefined, modes: TerminalModes | undefined): Evidence {
    const [write, reading] = [this.#write, readingOf(reader, before)]
    // A look at the screen makes it draw, which a flood should be spared when the kernel alone decides.
    const screen = reader.state === "busy" || isPlainRead(reading) ? undefined : this.#display.screen
    const drawing = screen && this.#drawing(screen)
    const quickestEchoMs = this.#echoTimes.length > 0 ? Math.min(...this.#echoTimes) : 0
    return {
      reader,
      reading,
      write,
      sinceWriteMs: this.#clock.unsafeCurrentTimeMillis() - (write?.at ?? this.#startedAt),
      echoMs: Math.min(echoMs.most, Math.max(echoMs.least, 3 * quickestEchoMs)),
      isAnimated: this.#display.output.lastOutputAt - (this.#answeredAt ?? Infinity) > silence.pause,
      isAtMarkedPrompt: this.shell.atPrompt,
      isLineMode: reading === undefined && modes?.lineMode === true,
      screen: screen && drawing ? screenSigns(screenText(screen), drawing, write) : {},
      drawing: drawing ?? {},
    }
  }

  #drawing({ modes }: Screen): Drawing {
    const { raw } = this.#display.output
    const placedBy = placesCursor.exec(raw.read(Math.max(0, raw.end - 64), Infinity).text)?.[1]
    return { ...modes, placedBy, isPasteNew: this.#isPasteNew && modes.bracketedPaste }
  }

  /** The prompt that the cursor's line begins with. Once a key has been typed there, only the last write knows it. */
  #promptIn({ isAlternate, beforeCursor, afterCursor }: ScreenText, isInEditor: boolean): string | undefined {
    const earlier = this.#write?.endsWith === "key" ? this.#write.prompt : undefined
    if (earlier !== undefined && beforeCursor.startsWith(earlier)) return earlier
    // On the alternate screen, a line of a file or a form can end as a prompt does, so only the plainest count.
    const isPrompt = isAlternate
      ? afterCursor.trim() === "" && (cues.isCommandPrompt(beforeCursor) || /^[>❯] $/.test(beforeCursor))
      : isInEditor || cues.isPrompt(beforeCursor)
    return isPrompt ? beforeCursor : undefined
  }
}
