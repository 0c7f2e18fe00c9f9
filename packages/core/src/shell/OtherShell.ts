import type { Position } from "../lines/Line.js"
import type { Mark } from "./Mark.js"

/** What has happened, by another integration's marks. */
export type OtherShellEvent = { readonly commandOutput: { from: Position; to: Position } | undefined } | undefined

/**
 * Follows a shell that sends marks of its own, such as one behind ssh. Any program can print those, so they say where
 * a prompt is, and never how a command ended.
 */
export class OtherShell {
  atPrompt = false
  /** Where a prompt began that has not been drawn to its end. */
  #drawingFrom: Position | undefined
  #entered: { readonly line: number; readonly isCommand: boolean } | undefined
  #runningFrom: Position | undefined
  #endedAt: Position | undefined

  /** Gives an event for each new prompt. Some shells send no `B`, so `A` is enough if a line editor is reading. */
  mark({ kind }: Mark, at: Position, isPasteOn: boolean): OtherShellEvent {
    if (kind === "C") {
      this.atPrompt = false
      this.#drawingFrom = undefined
      this.#runningFrom ??= at
    } else if (kind === "D") this.#endedAt ??= at
    else if (kind === "A") this.#drawingFrom = at
    return kind === "B" || (kind === "A" && isPasteOn) ? this.#prompted(at) : undefined
  }

  bracketedPaste(enabled: boolean, at: Position): OtherShellEvent {
    return enabled && this.#drawingFrom !== undefined ? this.#prompted(at) : undefined
  }

  enterTyped(line: number, isCommand: boolean): void {
    if (this.atPrompt) this.#entered = { line, isCommand }
    this.atPrompt = false
  }

  #prompted(at: Position): OtherShellEvent {
    const entered = this.#entered
    const from = this.#drawingFrom ?? { line: at.line, column: 0 }
    this.#drawingFrom = undefined
    // A theme may draw the prompt again, shorter, once its line has been entered.
    const isRedrawn = this.atPrompt || (entered !== undefined && !this.#runningFrom && from.line <= entered.line)
    if (isRedrawn) return undefined
    const commandOutput = entered?.isCommand
      ? { from: this.#runningFrom ?? { line: entered.line + 1, column: 0 }, to: this.#endedAt ?? from }
      : undefined
    this.#entered = this.#runningFrom = this.#endedAt = undefined
    this.atPrompt = true
    return { commandOutput }
  }
}
