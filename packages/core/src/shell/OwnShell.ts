import type { Position } from "../lines/Line.js"
import { isBefore } from "../screen/Bookmark.js"
import { type Mark, parseMark } from "./Mark.js"

/** A command that a shell has run to its end. */
export interface ShellCommand {
  /** Undefined if the shell did not say, or its word cannot be trusted. */
  readonly exitCode: number | undefined
  /** What it printed, with no echo and no prompt. */
  readonly output: { readonly from: Position; readonly to: Position }
}

/** A prompt that has begun, and the command that it followed, if any. */
export interface NewPrompt {
  readonly from: Position
  readonly command: ShellCommand | undefined
}

/** A line that was typed, and that the shell has not yet answered with a prompt. */
interface TypedLine {
  /** It is neither blank nor a comment. */
  readonly isCommand: boolean
  /** It was typed at a prompt. Otherwise it was more likely for the command that was running. */
  readonly isForShell: boolean
}

/** `$?` after Ctrl-C, which also sets it at a prompt. */
const interrupted = 130

/** More lines than this, typed while one command runs, are surely that command's input. */
const rememberedLines = 1_024

const lineAfter = (line: number): Position => ({ line: line + 1, column: 0 })

/** Follows the shell that has our integration, by its marks and by what is typed at it. */
export class OwnShell {
  /** `entered` lasts from Enter to the next mark. In a shell that cannot mark a start, that is the whole command. */
  phase: "starting" | "drawing" | "ready" | "continuing" | "entered" | "running" = "starting"
  /** The mark that began the last prompt. */
  #prompt: Mark = parseMark("D")
  #promptNumber: string | undefined
  #isPasteOn = false
  #typed: Array<TypedLine> = []
  #enteredAt = 0
  /** An earlier line of this command, which the shell has read, held more than a comment. */
  #isCommandBegun = false
  #hasStarted = false
  #outputFrom: Position = { line: 0, column: 0 }

  /** Without start marks, a prompt says nothing while lines are waiting that the shell will read at once. */
  get hasLinesToRead(): boolean {
    return !this.#prompt.marksStart && this.#typed[0]?.isForShell === true
  }

  get marksStart(): boolean {
    return this.#prompt.marksStart
  }

  mark(mark: Mark, at: Position): NewPrompt | undefined {
    if (mark.promptNumber !== undefined) {
      if (mark.promptNumber === this.#promptNumber) return undefined
      this.#promptNumber = mark.promptNumber
    }
    if (mark.kind === "D") return this.#beginPrompt(mark, at)
    if (mark.kind === "C") {
      // Each command of a paste is marked, and one prompt follows them all.
      if (!this.#hasStarted) this.#outputFrom = at
      this.#hasStarted = true
      this.phase = "running"
    } else if (mark.isContinuation) this.#continue(at)
    else if (this.phase === "drawing") this.#drawn("ready", at)
    else if (this.phase === "running") {
      // The command removed the hook that reports its end.
      const lost = { ...this.#prompt, code: undefined, commandNumber: undefined, readyAt: undefined }
      return this.#beginPrompt(lost, { line: at.line, column: 0 })
    }
    return undefined
  }

  bracketedPaste(enabled: boolean, at: Position): void {
    this.#isPasteOn = enabled
    if (!enabled) {
      // The line editor has left the last line of the command, however many were pasted.
      if (this.phase === "entered" && !this.#hasStarted && at.line > this.#enteredAt) this.#expectOutputFrom(at)
    } else if (this.#prompt.readyAt === "paste") {
      if (this.phase === "drawing") this.#drawn("ready", at)
      else if (this.phase === "entered" && this.marksStart && at.line > this.#enteredAt) this.#continue(at)
    }
  }

  /** `areCommands` has an element for each line that was typed, with the cursor on `line`. */
  enterTyped(line: number, areCommands: ReadonlyArray<boolean>): void {
    const isForShell = this.phase === "ready" || this.phase === "continuing"
    const lines = this.#isPasteOn ? [areCommands.includes(true)] : areCommands
    // A shell that waits has nothing left to read, so any lines still listed were read by a command.
    const earlier = isForShell ? [] : this.#typed
    this.#typed = [...earlier, ...lines.map((isCommand) => ({ isCommand, isForShell }))].slice(0, rememberedLines)
    if (!isForShell) return
    this.phase = "entered"
    this.#enteredAt = line
    if (!this.#hasStarted) this.#outputFrom = lineAfter(this.#prompt.isCooked ? line + lines.length - 1 : line)
  }

  #continue(at: Position): void {
    if (this.phase === "continuing" && this.#typed.length === 0) return
    this.#isCommandBegun = this.#typed.shift()?.isCommand === true || this.#isCommandBegun
    this.#drawn("continuing", at)
  }

  #drawn(phase: "ready" | "continuing", at: Position): void {
    this.phase = phase
    if (!this.#hasStarted) this.#outputFrom = this.#prompt.isCooked ? at : lineAfter(at.line)
  }

  #expectOutputFrom(at: Position): void {
    this.#outputFrom = at.column === 0 ? at : lineAfter(at.line)
  }

  #beginPrompt(mark: Mark, at: Position): NewPrompt {
    const exitCode = this.phase === "starting" ? "no command" : this.#outcome(mark, this.#typed.shift())
    const output = { from: isBefore(at, this.#outputFrom) ? at : this.#outputFrom, to: at }
    this.#prompt = mark
    this.#hasStarted = this.#isCommandBegun = false
    this.phase = "drawing"
    if (mark.readyAt === undefined || (mark.readyAt === "paste" && this.#isPasteOn)) this.#drawn("ready", at)
    return { from: at, command: exitCode === "no command" ? undefined : { exitCode, output } }
  }

  /** `$?` outlives an empty line, a comment and Ctrl-C, so it is a command's code only if one is known to have run. */
  #outcome({ code, commandNumber }: Mark, line: TypedLine | undefined): number | undefined | "no command" {
    if (this.#hasStarted) return code
    const before = this.#prompt
    const isNumbered = commandNumber !== undefined && before.commandNumber !== undefined
    if (isNumbered && commandNumber !== before.commandNumber) return code
    const isCommand = line !== undefined && (line.isCommand || this.#isCommandBegun)
    // The shell ran nothing, so it refused the line, as for a syntax error.
    if (isNumbered || before.marksStart) return isCommand && this.phase === "entered" ? undefined : "no command"
    if (code === interrupted) return isCommand && this.phase === "entered" ? code : "no command"
    const hasChanged = code !== undefined && before.code !== undefined && code !== before.code
    return isCommand || hasChanged ? code : "no command"
  }
}
