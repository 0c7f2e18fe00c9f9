import type { Position } from "../lines/Line.js"

/** A wait looks at lines soon after they are drawn, so only the last few prompts matter. */
const remembered = 32

/** Knows on which lines a line editor was reading, and so drew the echo itself. */
export class LineEditors {
  /** The last prompt that was found in raw mode. A REPL comes back to it after every line. */
  prompt: string | undefined
  /** From the line on which an editor began, to the one after its last. */
  readonly #spans: Array<{ readonly from: number; to: number }> = []

  /** Most line editors ask for bracketed paste while they prompt, and only then. */
  bracketedPaste(enabled: boolean, { line, column }: Position): void {
    const last = this.#spans.at(-1)
    if (last?.to === Infinity) {
      if (!enabled) last.to = column === 0 ? line : line + 1
    } else if (enabled && this.#spans.push({ from: line, to: Infinity }) > remembered) this.#spans.shift()
  }

  wereOn(line: number, text: string): boolean {
    if (this.prompt !== undefined && text.startsWith(this.prompt)) return true
    return this.#spans.some(({ from, to }) => line >= from && line < to)
  }
}
