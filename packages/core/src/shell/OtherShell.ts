import type { Position } from "../lines/Line.js"
import type { Span } from "./CommandLog.js"
import type { Mark } from "./Mark.js"

/**
 * Follows a shell that sends marks of its own, such as one behind ssh. Any program can print those, so they say where
 * a prompt is, and never how a command ended. A new prompt is given as the span of the output before it.
 */
export class OtherShell {
  atPrompt = false
  /** Where a prompt began that has not been drawn to its end. */
  #drawingFrom: Position | undefined
  /** The line on which Enter was typed at the last prompt. */
  #enteredAt: number | undefined
  #runningFrom: Position | undefined
  #endedAt: Position | undefined

  /** Some shells send no `B`, so `A` is enough if a line editor is reading. */
  mark({ kind }: Mark, at: Position, isPasteOn: boolean): Span | undefined {
    if (kind === "C") {
      this.atPrompt = false
      this.#drawingFrom = undefined
      this.#runningFrom ??= at
    } else if (kind === "D") this.#endedAt ??= at
    else if (kind === "A") this.#drawingFrom = at
    return kind === "B" || (kind === "A" && isPasteOn) ? this.#prompted(at) : undefined
  }

  bracketedPaste(enabled: boolean, at: Position): Span | undefined {
    return enabled && this.#drawingFrom !== undefined ? this.#prompted(at) : undefined
  }

  enterTyped(line: number): void {
    if (this.atPrompt) this.#enteredAt = line
    this.atPrompt = false
  }

  #prompted(at: Position): Span | undefined {
    const promptFrom = this.#drawingFrom ?? { line: at.line, column: 0 }
    this.#drawingFrom = undefined
    // A theme may draw the prompt again, shorter, once its line has been entered.
    const isRedrawn = this.atPrompt || (!this.#runningFrom && promptFrom.line <= (this.#enteredAt ?? -1))
    if (isRedrawn) return undefined
    const output = { from: this.#runningFrom, to: this.#endedAt ?? promptFrom }
    this.#enteredAt = this.#runningFrom = this.#endedAt = undefined
    this.atPrompt = true
    return output
  }
}
