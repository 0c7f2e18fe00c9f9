import type { Position } from "../lines/Line.js"
import { widthOf } from "../screen/widths.js"
import { parseMark } from "./Mark.js"
import { OtherShell, type OtherShellEvent } from "./OtherShell.js"
import { type NewPrompt, OwnShell, type ShellCommand } from "./OwnShell.js"

export type { ShellCommand }

/** A wait looks at lines soon after they are drawn, so only the last few prompts matter. */
const rememberedPrompts = 32

/** As many as one input may enter. */
const rememberedCommands = 1_024

/** Where a prompt began, and the line on which its command started. */
interface Prompt {
  readonly from: Position
  to: number
}

const isOpen = (prompt: Prompt | undefined): prompt is Prompt => prompt?.to === Infinity

/** Whether a typed line is neither blank nor a comment. */
export const isCommand = (line: string): boolean => /^\s*[^#\s]/.test(line)

const widthOfText = (text: string): number =>
  [...text].reduce((cells, character) => cells + widthOf(character.codePointAt(0) ?? 0), 0)

/** Follows a shell by its marks: whether it is at a prompt, and how its commands ended. */
export class ShellMarks {
  /** How many prompts have begun, by any shell's marks. A redrawn prompt is not a new one. */
  promptCount = 0
  /** How many commands have ended. */
  commandCount = 0
  #nonce: string | undefined
  #own = new OwnShell()
  #other = new OtherShell()
  #isPasteOn = false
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
    const { phase, hasLinesToRead } = this.#own
    return ((phase === "ready" || phase === "continuing") && !hasLinesToRead) || this.#other.atPrompt
  }

  /** The shell that has our integration is at its main prompt, so a command that it is given will have an exit code. */
  get isOwnShellAtPrompt(): boolean {
    return this.#own.phase === "ready"
  }

  /** It is at that prompt, and has no line that was typed ahead left to read. */
  get isReadyForCommand(): boolean {
    return this.isOwnShellAtPrompt && this.atPrompt
  }

  /** The shell has been given part of a command, and asks for the rest. */
  get wantsMore(): boolean {
    return this.#own.phase === "continuing" && !this.#own.hasLinesToRead
  }

  /** Where the output of our shell's running command starts, if it is known. */
  get runningFrom(): Position | undefined {
    return this.#own.outputFrom
  }

  /** The commands that have ended since `commandCount` was this, oldest first. */
  commandsSince(count: number): ReadonlyArray<ShellCommand> {
    return count >= this.commandCount ? [] : this.#commands.slice(count - this.commandCount)
  }

  /** Only marks with this nonce give a code, so a program's output cannot pass for the shell's. */
  startProgram(nonce: string | undefined): void {
    this.#nonce = nonce
    this.#own = new OwnShell()
    this.#other = new OtherShell()
    this.#isPasteOn = false
    this.#forgetOpenPrompt()
  }

  shellMark(payload: string, at: Position): void {
    const mark = parseMark(payload)
    if (this.#nonce === undefined || mark.nonce !== this.#nonce) {
      if (this.#mayRunOtherShell) this.#otherPrompted(this.#other.mark(mark, at, this.#isPasteOn))
      return
    }
    this.#other = new OtherShell()
    const prompt = this.#prompts.at(-1)
    if (mark.kind === "C" && isOpen(prompt)) prompt.to = at.line
    this.#ownPrompted(this.#own.mark(mark, at))
  }

  bracketedPaste(enabled: boolean, at: Position): void {
    this.#isPasteOn = enabled
    this.#own.bracketedPaste(enabled, at)
    this.#otherPrompted(this.#other.bracketedPaste(enabled, at))
  }

  /** These lines are about to be typed, each with Enter, and the cursor is on `line` of a screen that is `cols` wide. */
  enterTyped(line: number, lines: ReadonlyArray<string>, cols: number): void {
    this.#own.enterTyped(
      line,
      lines.map((text) => ({
        isCommand: isCommand(text),
        rowsAfter: (column) => Math.max(1, Math.ceil((column + widthOfText(text)) / cols)),
      })),
    )
    this.#other.enterTyped(line, lines.some(isCommand))
    if (this.#own.phase === "entered") this.#submittedAt = line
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

  /** At other times, marks without our nonce are our shell's own: fish 4 sends them, and so do many rc files. */
  get #mayRunOtherShell(): boolean {
    const { phase, marksStart } = this.#own
    return !this.isIntegrated || phase === "starting" || phase === "running" || (phase === "entered" && !marksStart)
  }

  #ownPrompted(prompt: NewPrompt | undefined): void {
    if (prompt === undefined) return
    // If it is still open, its line ran nothing, and what followed is ordinary output.
    this.#forgetOpenPrompt()
    // Without a start mark, nothing would tell where the echo ends and the output begins.
    if (this.#own.marksStart && this.#prompts.push({ from: prompt.from, to: Infinity }) > rememberedPrompts)
      this.#prompts.shift()
    this.#count(prompt.command)
  }

  #otherPrompted(event: OtherShellEvent): void {
    if (event !== undefined) this.#count(event.commandOutput && { exitCode: undefined, output: event.commandOutput })
  }

  #count(command: ShellCommand | undefined): void {
    this.promptCount++
    if (command === undefined) return
    if (this.#commands.push(command) > rememberedCommands) this.#commands.shift()
    this.commandCount++
  }

  #forgetOpenPrompt(): void {
    if (isOpen(this.#prompts.at(-1))) this.#prompts.pop()
    this.#submittedAt = undefined
  }
}
