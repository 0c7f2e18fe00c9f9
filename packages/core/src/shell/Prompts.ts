import type { Position } from "../lines/Line.js"

/** A wait looks at lines soon after they are drawn, so only the last few prompts matter. */
const remembered = 32

/** Where a prompt began, and the line after the one on which it was answered. */
interface Span {
  readonly from: Position
  to: number
}

const remember = (spans: Array<Span>, from: Position): void => {
  spans.push({ from, to: Infinity })
  if (spans.length > remembered) spans.shift()
}

const isOpen = (span: Span | undefined): span is Span => span?.to === Infinity

/** Knows which lines belong to a prompt and what was typed at it, and how a shell's commands ended. */
export class Prompts {
  /** Counts the commands that have ended, and holds the last one's exit code. */
  commands: { readonly ended: number; readonly exitCode?: number } = { ended: 0 }
  /** The last prompt that was found in raw mode, and so is a line editor's. A REPL comes back to it after every line. */
  editorPrompt: string | undefined
  #nonce: string | undefined
  #shell: "starting" | "prompting" | "running" = "starting"
  /** The line on which Enter was typed at the open prompt. */
  #submittedAt: number | undefined
  readonly #shellPrompts: Array<Span> = []
  readonly #editorPrompts: Array<Span> = []

  /** Only marks with this nonce count, so a program's output cannot pass for the shell's. */
  startProgram(nonce: string | undefined): void {
    this.#nonce = nonce
    this.editorPrompt = undefined
    this.#shell = "starting"
    this.#submittedAt = undefined
    if (isOpen(this.#shellPrompts.at(-1))) this.#shellPrompts.pop()
  }

  /** `C` starts a command, and `D;code` comes before every prompt. */
  shellMark(payload: string, at: Position): void {
    const fields = payload.split(";")
    if (this.#nonce === undefined || fields.at(-1) !== `ptyard=${this.#nonce}`) return
    const prompt = this.#shellPrompts.at(-1)
    if (fields[0] === "C") {
      if (isOpen(prompt)) prompt.to = at.line
      this.#submittedAt = undefined
      this.#shell = "running"
    } else if (fields[0] === "D") {
      if (this.#shell === "running") this.commands = { ended: this.commands.ended + 1, exitCode: Number(fields[1]) }
      // A bare Enter, Ctrl-C or a syntax error ran nothing, and what they printed is ordinary output.
      if (isOpen(prompt)) this.#shellPrompts.pop()
      this.#submittedAt = undefined
      remember(this.#shellPrompts, at)
      this.#shell = "prompting"
    }
  }

  /** Most line editors ask for bracketed paste while they prompt, and only then. */
  bracketedPaste(enabled: boolean, at: Position): void {
    const prompt = this.#editorPrompts.at(-1)
    if (enabled && !isOpen(prompt)) remember(this.#editorPrompts, at)
    else if (!enabled && isOpen(prompt)) prompt.to = at.column === 0 ? at.line : at.line + 1
  }

  enterTyped(line: number): void {
    if (this.#shell === "prompting") this.#submittedAt = line
  }

  isInLineEditor(line: number, text: string): boolean {
    if (this.editorPrompt !== undefined && text.startsWith(this.editorPrompt)) return true
    return this.#editorPrompts.some(({ from, to }) => line >= from.line && line < to)
  }

  /** The column from which a line is a shell's prompt with a command typed at it, if it is. */
  commandLineFrom(line: number, isUnfinished: boolean): number | undefined {
    const prompt = this.#shellPrompts.findLast(({ from, to }) => line >= from.line && line < to)
    if (prompt === undefined) return undefined
    // Until the command starts, a later unfinished line is the shell asking for more of it.
    if (isOpen(prompt) && (this.#submittedAt === undefined || (isUnfinished && line > this.#submittedAt)))
      return undefined
    return line === prompt.from.line ? prompt.from.column : 0
  }
}
