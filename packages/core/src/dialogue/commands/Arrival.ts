import type { MarkedShell } from "../../shell/MarkedShell.js"
import * as cues from "../cues.js"
import type { DialogueParts } from "../DialogueParts.js"
import { cursorLineOf, screenText } from "../screenText.js"
import { type Addressee, isShellKind } from "./addressee.js"
import { looksLikeQuestion } from "./prompts.js"

/** How the terminal stood when a call began, which is all that its caller can have had in mind. */
export class Arrival {
  /** Another call had the turn first. */
  hasQueued = false
  readonly #parts: DialogueParts
  readonly #shell: MarkedShell | undefined
  readonly #lastCommand: number
  readonly #place: string
  readonly #prompt: string

  constructor(parts: DialogueParts) {
    const { shell } = parts.observer
    this.#parts = parts
    this.#shell = shell.innermost
    this.#lastCommand = shell.log.lastNumber
    this.#place = this.#placeNow
    this.#prompt = parts.display.screen ? screenText(parts.display.screen).beforeCursor : ""
  }

  /** Whether the caller cannot have meant its first line for this reader, which came later. */
  isStranger(addressee: Addressee): boolean {
    const { shell } = this.#parts.observer
    if (this.#placeNow === this.#place) return false
    const { running } = shell
    // Another caller's command has opened a program or a shell, or has closed the shell that was there.
    const hasOpened = running !== undefined && running.number > this.#lastCommand
    const hasClosed = this.#shell !== undefined && !shell.isOpen(this.#shell)
    if (hasOpened || hasClosed) return true
    // Another caller has answered the question that this line was for.
    if (isShellKind(addressee)) return this.hasQueued && looksLikeQuestion(this.#prompt)
    // Another caller has left a REPL in the middle of a block.
    if (this.hasQueued && /^\s*\.\.\.:? $|^\w+[-('"][#>] $/.test(addressee.prompt)) return true
    // A REPL prompts again after each line. A program that is alone with its caller may be asking its first question.
    return (
      !cues.isCommandPrompt(addressee.prompt) && addressee.prompt !== "> " && (this.hasQueued || running !== undefined)
    )
  }

  get #placeNow(): string {
    const { screen } = this.#parts.display
    if (screen === undefined) return ""
    const shown = screenText(screen)
    // A full-screen program draws all the time, and is the same reader for as long as it shows.
    return shown.isAlternate ? "alternate" : `${cursorLineOf(shown)} ${shown.beforeCursor}`
  }
}
