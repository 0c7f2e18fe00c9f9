import type { Position } from "../lines/Line.js"

/** A wait looks at lines soon after they are drawn, so only the last few prompts matter. */
const rememberedPrompts = 32

/** As many as one input may enter. */
const rememberedCommands = 1_024

/** A command that a shell has run to its end. */
export interface ShellCommand {
  /** Undefined if the shell did not say, or its word cannot be trusted. */
  readonly exitCode: number | undefined
  /** What it printed, with no echo and no prompt. */
  readonly output: { readonly from: Position; readonly to: Position }
}

/** Where a prompt began, and the line after the one on which it was answered. */
interface Prompt {
  readonly from: Position
  to: number
}

const isOpen = (prompt: Prompt | undefined): prompt is Prompt => prompt?.to === Infinity

/** Follows a shell by its marks: whether it is at a prompt, and how its commands ended. */
export class ShellMarks {
  /** How many prompts have begun, by any shell's marks. A redrawn prompt is not a new one. */
  promptCount = 0
  /** How many commands have ended. */
  commandCount = 0
  #nonce: string | undefined
  #state: "starting" | "prompting" | { readonly runningFrom: Position } = "starting"
  /** The line on which Enter was typed at the open prompt. */
  #submittedAt: number | undefined
  readonly #prompts: Array<Prompt> = []
  readonly #commands: Array<ShellCommand> = []

  /** The session's program is a shell that was started with our integration, whether or not it has prompted yet. */
  get isIntegrated(): boolean {
    return this.#nonce !== undefined
  }

  /** Some shell, ours or another, has finished drawing a prompt, and no Enter has been typed since. */
  get atPrompt(): boolean {
    return this.#state === "prompting" && this.#submittedAt === undefined
  }

  /** That shell has our integration, so the command that it is given will have an exit code. */
  get isOwnShellAtPrompt(): boolean {
    return this.atPrompt
  }

  /** The shell has been given part of a command, and may be asking for the rest. */
  get wantsMore(): boolean {
    return this.#state === "prompting" && this.#submittedAt !== undefined
  }

  /** The commands that have ended since `commandCount` was this, oldest first. */
  commandsSince(count: number): ReadonlyArray<ShellCommand> {
    return count >= this.commandCount ? [] : this.#commands.slice(count - this.commandCount)
  }

  /** Only marks with this nonce count, so a program's output cannot pass for the shell's. */
  startProgram(nonce: string | undefined): void {
    this.#nonce = nonce
    this.#state = "starting"
    this.#submittedAt = undefined
    if (isOpen(this.#prompts.at(-1))) this.#prompts.pop()
  }

  /** `C` starts a command, and `D;code` comes before every prompt. */
  shellMark(payload: string, at: Position): void {
    const fields = payload.split(";")
    if (this.#nonce === undefined || fields.at(-1) !== `ptyard=${this.#nonce}`) return
    const prompt = this.#prompts.at(-1)
    if (fields[0] === "C") {
      if (isOpen(prompt)) prompt.to = at.line
      this.#submittedAt = undefined
      this.#state = { runningFrom: at }
    } else if (fields[0] === "D") {
      if (typeof this.#state === "object") {
        this.#commands.push({ exitCode: Number(fields[1]), output: { from: this.#state.runningFrom, to: at } })
        if (this.#commands.length > rememberedCommands) this.#commands.shift()
        this.commandCount++
      }
      // A bare Enter, Ctrl-C or a syntax error ran nothing, and what they printed is ordinary output.
      if (isOpen(prompt)) this.#prompts.pop()
      this.#submittedAt = undefined
      this.#prompts.push({ from: at, to: Infinity })
      if (this.#prompts.length > rememberedPrompts) this.#prompts.shift()
      this.promptCount++
      this.#state = "prompting"
    }
  }

  enterTyped(line: number): void {
    if (this.#state === "prompting") this.#submittedAt = line
  }

  /** The column from which a line is a shell's prompt with a command typed at it, if it is. */
  commandLineFrom(line: number, isUnfinished: boolean): number | undefined {
    const prompt = this.#prompts.findLast(({ from, to }) => line >= from.line && line < to)
    if (prompt === undefined) return undefined
    // Until the command starts, a later unfinished line is the shell asking for more of it.
    if (isOpen(prompt) && (this.#submittedAt === undefined || (isUnfinished && line > this.#submittedAt)))
      return undefined
    return line === prompt.from.line ? prompt.from.column : 0
  }
}
