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
  /** How many rows its echo takes, after a prompt that ends at this column. */
  readonly rowsAfter: (column: number) => number
}

/** `$?` after Ctrl-C, which also sets it at a prompt. */
const interrupted = 130

/** More lines than this, typed while one command runs, are surely that command's input. */
const rememberedLines = 1_024

const startOf = (line: number): Position => ({ line, column: 0 })

/** Follows the shell that has our integration, by its marks and by what is typed at it. */
export class OwnShell {
  /** `entered` lasts from Enter to the next mark. In a shell that cannot mark a start, that is the whole command. */
  phase: "starting" | "drawing" | "ready" | "continuing" | "entered" | "running" = "starting"
  /** The mark that began the last prompt. */
  #prompt: Mark = parseMark("D")
  #promptNumber: string | undefined
  #promptEnd = startOf(0)
  #isPasteOn = false
  #typed: Array<TypedLine> = []
  #enteredAt = 0
  /** An earlier line of this command, which the shell has read, held more than a comment. */
  #isCommandBegun = false
  /** Where the output starts: by a start mark, or else by the best sign of where the echo ends. */
  #startedAt: Position | undefined
  #echoEnd: Position | undefined
  /** zsh's word that the output has ended, which comes before that of its hooks. */
  #ended: { readonly at: Position; readonly code: number | undefined } | undefined

  /** Without start marks, a prompt says nothing while lines are waiting that the shell will read at once. */
  get hasLinesToRead(): boolean {
    return !this.marksStart && this.#typed[0]?.isForShell === true
  }

  get outputFrom(): Position | undefined {
    return this.phase === "running" || this.phase === "entered"
      ? (this.#startedAt ?? this.#echoEnd ?? startOf(this.#enteredAt + 1))
      : undefined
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
    if (mark.kind === "A") this.#ended = { at, code: mark.code }
    else if (mark.kind === "C") {
      // Each command of a paste is marked, and one prompt follows them all.
      this.#startedAt ??= at
      this.#ended = undefined
      this.phase = "running"
    } else if (mark.isContinuation) this.#continue(at)
    else if (this.phase === "drawing") this.#drawn("ready", at)
    else if (this.phase === "running") {
      // The command removed the hook that reports its end.
      const missed = { ...this.#prompt, code: this.#ended?.code, commandNumber: undefined, readyAt: undefined }
      return this.#beginPrompt(missed, startOf(at.line))
    }
    return undefined
  }

  bracketedPaste(enabled: boolean, at: Position): void {
    const hasLeftLine = this.phase === "entered" && at.line > this.#enteredAt
    // The line editor stops below the last line of the command, however many were pasted.
    if (hasLeftLine && this.#isPasteOn && !enabled) this.#echoEnd ??= startOf(at.column === 0 ? at.line : at.line + 1)
    this.#isPasteOn = enabled
    if (!enabled) return
    if (this.phase === "drawing" && this.#prompt.readyAt === "paste") this.#drawn("ready", at)
    else if (hasLeftLine && this.marksStart && this.#prompt.editorAsksForMore) this.#continue(at)
  }

  /** The cursor is on `line`. */
  enterTyped(line: number, lines: ReadonlyArray<Omit<TypedLine, "isForShell">>): void {
    const isForShell = this.phase === "ready" || this.phase === "continuing"
    const reads = this.#isPasteOn
      ? [{ isCommand: lines.some(({ isCommand }) => isCommand), rowsAfter: () => 1 }]
      : lines
    // A shell that waits has nothing left to read, so any lines still listed were read by a command.
    const earlier = isForShell ? [] : this.#typed
    this.#typed = [...earlier, ...reads.map((read) => ({ ...read, isForShell }))].slice(0, rememberedLines)
    if (!isForShell) return
    this.phase = "entered"
    this.#enteredAt = line
    if (this.#prompt.isCooked) this.#echoEnd = startOf(line + lines.length)
    else if (!this.#isPasteOn && !this.#prompt.breaksRows) this.#echoEnd = startOf(line + 1)
    else this.#echoEnd = undefined
  }

  #continue(at: Position): void {
    if (this.phase === "continuing" && this.#typed.length === 0) return
    this.#isCommandBegun = this.#typed.shift()?.isCommand === true || this.#isCommandBegun
    this.#drawn("continuing", at)
  }

  #drawn(phase: "ready" | "continuing", at: Position): void {
    this.phase = phase
    this.#promptEnd = at
    // The terminal has already echoed any line that is waiting.
    this.#echoEnd = this.#prompt.isCooked ? at : undefined
  }

  #beginPrompt(mark: Mark, at: Position): NewPrompt {
    const line = this.#typed.shift()
    const exitCode = this.phase === "starting" ? "no command" : this.#outcome(mark, line)
    const echoRows = this.#prompt.breaksRows ? line?.rowsAfter(this.#promptEnd.column) : undefined
    const from = this.#startedAt ?? this.#echoEnd ?? startOf(this.#promptEnd.line + (echoRows ?? 1))
    const to = this.#ended?.at ?? at
    this.#prompt = mark
    this.#startedAt = this.#ended = undefined
    this.#isCommandBegun = false
    this.phase = "drawing"
    if (mark.readyAt === undefined || (mark.readyAt === "paste" && this.#isPasteOn)) this.#drawn("ready", at)
    const output = { from: isBefore(to, from) ? to : from, to }
    return { from: at, command: exitCode === "no command" ? undefined : { exitCode, output } }
  }

  /** `$?` outlives an empty line, a comment and Ctrl-C, so it is a command's code only if one is known to have run. */
  #outcome({ code, commandNumber }: Mark, line: TypedLine | undefined): number | undefined | "no command" {
    if (this.#startedAt !== undefined) return code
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
