import type { Position } from "../lines/Line.js"

/** A wait looks at lines soon after they are drawn, so only the last few prompts matter. */
const remembered = 32

/** Where a prompt began, and the line on which its command started. */
interface Prompt {
  readonly from: Position
  to: number
}

/** Knows which lines are a shell's prompt with a command typed at it, so that a pattern can skip them. */
export class CommandLines {
  readonly #prompts: Array<Prompt> = []
  /** The line on which Enter was typed at the open prompt. */
  #submittedAt: number | undefined

  /** The last prompt, if no command has started from it. */
  get #open(): Prompt | undefined {
    const last = this.#prompts.at(-1)
    return last?.to === Infinity ? last : undefined
  }

  /** If the last prompt is still open, its line ran nothing, and what followed is ordinary output. */
  forgetOpen(): void {
    if (this.#open !== undefined) this.#prompts.pop()
    this.#submittedAt = undefined
  }

  promptBegins(from: Position): void {
    if (this.#prompts.push({ from, to: Infinity }) > remembered) this.#prompts.shift()
  }

  enterTyped(line: number): void {
    this.#submittedAt = line
  }

  commandStarts(line: number): void {
    const open = this.#open
    if (open !== undefined) open.to = line
  }

  /** The column from which a line is such a prompt, if it is one. */
  from(line: number, isUnfinished: boolean): number | undefined {
    const prompt = this.#prompts.findLast(({ from, to }) => line >= from.line && line < to)
    if (prompt === undefined) return undefined
    // Until the command starts, a later unfinished line is the shell asking for more of it.
    if (prompt === this.#open && (this.#submittedAt === undefined || (isUnfinished && line > this.#submittedAt)))
      return undefined
    return line === prompt.from.line ? prompt.from.column : 0
  }
}
