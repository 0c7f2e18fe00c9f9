import type { Position } from "../lines/Line.js"
import { isBefore } from "../screen/Bookmark.js"
import type { LineAt } from "../screen/Screen.js"
import { widthOf } from "../screen/widths.js"
import { type Ending, isCommand } from "./Command.js"
import type { CommandLog, Entry } from "./CommandLog.js"
import { type Mark, parseMark } from "./Mark.js"

/** A line that was typed, and that the shell has not yet answered with a prompt. */
interface TypedLine {
  readonly text: string
  /** It was typed at a prompt. Otherwise it was more likely for the command that was running. */
  readonly isForShell: boolean
  /** The screen's width at the time. */
  readonly cols: number
}

/** `$?` after Ctrl-C, which also sets it at a prompt. */
const interrupted = 130

/** More lines than this, typed while one command runs, are surely that command's input. */
const rememberedLines = 1_024

/** A line that was typed ahead is looked for in this many of the last lines. */
const echoLines = 100

const startOf = (line: number): Position => ({ line, column: 0 })

/** How many rows a line's echo takes, after a prompt that ends at this column. */
const rowsOf = ({ text, cols }: TypedLine, column: number): number => {
  const cells = [...text].reduce((sum, character) => sum + widthOf(character.codePointAt(0) ?? 0), column)
  return Math.max(1, Math.ceil(cells / cols))
}

const ranWith = (exitCode: number | undefined): Ending =>
  exitCode === undefined ? { outcome: "unknown", cause: "unreported" } : { outcome: "exited", exitCode }

/** Follows one shell that has our integration, by its marks and by what is typed at it, and records its commands. */
export class MarkedShell {
  /** `entered` lasts from Enter to the next mark. In a shell that cannot mark a start, that is the whole command. */
  phase: "starting" | "drawing" | "ready" | "continuing" | "entered" | "running" = "starting"
  /** The command that has been begun at its prompt, and has not ended. */
  command: Entry | undefined
  /** Its line editor has kept a line that has a syntax error, as fish's does. */
  isHoldingError = false
  /** Its process, if that is on this machine and was adopted. */
  pid: number | undefined
  /** It was adopted behind a relay. */
  isRemote = false
  readonly #log: CommandLog
  /** The mark that began the last prompt. */
  #prompt: Mark = parseMark("D")
  #promptNumber: string | undefined
  #promptEnd = startOf(0)
  #isPasteOn: boolean
  #typed: Array<TypedLine> = []
  #enteredAt = 0
  /** Where the output starts: by a start mark, or else by the best sign of where the echo ends. */
  #startedAt: Position | undefined
  #echoEnd: Position | undefined
  /** The shell's word that the output has ended, which comes before that of its hooks. */
  #ended: { readonly to: Position; readonly lastLine: string; readonly code: number | undefined } | undefined

  constructor(log: CommandLog, isPasteOn: boolean) {
    this.#log = log
    this.#isPasteOn = isPasteOn
  }

  /** What the shell said of itself with its last prompt. */
  get traits(): Mark {
    return this.#prompt
  }

  /** Without start marks, a prompt says nothing while lines are waiting that the shell will read at once. */
  get hasLinesToRead(): boolean {
    return !this.#prompt.marksStart && this.#typed[0]?.isForShell === true
  }

  /** Where its last prompt ended, if its marks say that. */
  get promptEnd(): Position | undefined {
    return this.#prompt.editsBlocks || this.#promptEnd.column === 0 ? undefined : this.#promptEnd
  }

  /** Gives true if a new prompt begins. */
  mark(mark: Mark, at: Position, lineAt: LineAt): boolean {
    if (mark.promptNumber !== undefined) {
      if (mark.promptNumber === this.#promptNumber) return false
      this.#promptNumber = mark.promptNumber
    }
    if (mark.kind === "A" || mark.kind === "D")
      this.#ended ??= { to: at, lastLine: lineAt(at.line).padEnd(at.column), code: mark.code }
    if (mark.kind === "D") return this.#beginPrompt(mark, at, lineAt)
    if (mark.kind === "C") this.#start(at, lineAt)
    else if (mark.isContinuation) {
      this.isHoldingError = mark.isError
      this.continue(at)
    } else if (mark.kind === "B" && this.phase === "drawing") this.#drawn("ready", at)
    else if (mark.kind === "B" && (this.phase === "running" || this.#hasReadLine(at))) {
      // No hook has run: the command removed ours, or else a history expansion failed and bash only prompts again.
      const commandNumber = this.phase === "running" ? undefined : this.#prompt.commandNumber
      this.#beginPrompt({ ...this.#prompt, code: this.#ended?.code, commandNumber }, startOf(at.line), lineAt)
      this.#drawn("ready", at)
      return true
    }
    return false
  }

  bracketedPaste(enabled: boolean, at: Position): void {
    const hasLeftLine = this.phase === "entered" && at.line > this.#enteredAt
    // The line editor stops below the last line of the command, however many were pasted.
    if (hasLeftLine && this.#isPasteOn && !enabled) this.#endEcho(startOf(at.column === 0 ? at.line : at.line + 1))
    this.#isPasteOn = enabled
    if (!enabled) return
    if (this.phase === "drawing" && this.#prompt.readyAt === "paste") this.#drawn("ready", at)
    else if (hasLeftLine && this.#prompt.marksStart && this.#prompt.editorAsksForMore) this.continue(at)
  }

  /** These lines are about to be typed, each with Enter. The cursor is on `line` of a screen that is `cols` wide. */
  enterTyped(line: number, lines: ReadonlyArray<string>, cols: number): void {
    const isForShell = this.phase === "ready" || this.phase === "continuing"
    // A shell that waits has nothing left to read, so any lines still listed were read by a command.
    const earlier = isForShell ? [] : this.#typed
    this.#typed = [...earlier, ...lines.map((text) => ({ text, isForShell, cols }))].slice(0, rememberedLines)
    if (!isForShell) return
    this.phase = "entered"
    this.isHoldingError = false
    this.#enteredAt = line
    this.#echoEnd = undefined
    this.#readLine(startOf(line + 1))
    if (this.#prompt.isCooked) this.#endEcho(startOf(line + lines.length))
    else if (!this.#isPasteOn && !this.#prompt.breaksRows) this.#endEcho(startOf(line + 1))
  }

  /** The shell asks for the rest of a command. */
  continue(at: Position): void {
    if (this.#isLeftOpen) return
    this.#typed.shift()
    this.#drawn("continuing", at)
    this.#readLine(at)
  }

  /** Hands over the running command, whose end the shell will not report: it has gone away, or has lost its marks. */
  takeCommand(): Entry | undefined {
    const { command } = this
    this.command = this.#startedAt = undefined
    return command
  }

  /** The line editor has handed over the line, so a prompt that comes now is not the old one drawn again. */
  #hasReadLine(at: Position): boolean {
    return this.phase === "entered" && this.#prompt.marksStart && at.line >= (this.#echoEnd?.line ?? Infinity)
  }

  /** The shell is waiting for the rest of a command, and none is on its way. */
  get #isLeftOpen(): boolean {
    return this.phase === "continuing" && this.#typed.length === 0
  }

  /** The shell is about to read the first line that is listed, which begins a command or adds to one. */
  #readLine(from: Position): void {
    const line = this.#typed[0]
    if (line === undefined || !line.isForShell) return
    if (this.command !== undefined) {
      this.#log.describe(this.command, `${this.command.text}\n${line.text}`)
      this.command.from = from
    } else if (isCommand(line.text)) this.command = this.#log.begin(line.text, from)
  }

  #endEcho(at: Position): void {
    this.#echoEnd ??= at
    if (this.command !== undefined) this.command.from = this.#echoEnd
  }

  /** Each command of a paste is marked, and one prompt follows them all. */
  #start(at: Position, lineAt: LineAt): void {
    this.#startedAt ??= at
    this.command ??= this.#log.begin(this.#shownText(lineAt) || this.#typedText(at, lineAt), at)
    this.command.from = this.#startedAt
    this.#ended = undefined
    this.phase = "running"
  }

  /** What stands after the prompt, for a command that nobody was seen to type there: one typed ahead, or recalled. */
  #shownText(lineAt: LineAt): string {
    const { promptEnd } = this
    return promptEnd === undefined ? "" : lineAt(promptEnd.line).slice(promptEnd.column).trim()
  }

  /** The oldest line listed. One that was typed ahead may have been a password, so it counts only if it was echoed. */
  #typedText(at: Position, lineAt: LineAt): string {
    const { text = "", isForShell = true } = this.#typed[0] ?? {}
    if (isForShell) return text
    for (let line = at.line; line > at.line - echoLines; line--) if (lineAt(line).includes(text.trim())) return text
    return ""
  }

  #drawn(phase: "ready" | "continuing", at: Position): void {
    this.phase = phase
    this.#promptEnd = at
    // The terminal has already echoed any line that is waiting.
    this.#echoEnd = this.#prompt.isCooked ? at : undefined
  }

  #beginPrompt(mark: Mark, at: Position, lineAt: LineAt): true {
    const ending = this.phase === "starting" ? undefined : this.#endingAt(mark)
    const line = this.#typed[0]
    if (ending !== undefined) {
      const echoRows = this.#prompt.breaksRows && line ? rowsOf(line, this.#promptEnd.column) : 1
      const from = this.#startedAt ?? this.#echoEnd ?? startOf(this.#promptEnd.line + echoRows)
      const { to = at, lastLine = "" } = this.#ended ?? {}
      const isEmpty = isBefore(to, from) || (this.#isLeftOpen && !this.isHoldingError)
      const entry = this.command ?? this.#log.begin(this.#typedText(at, lineAt) || this.#shownText(lineAt), from)
      // Without a line editor, the lines of a block are all echoed before the prompts for them.
      entry.echoRows = this.#prompt.isCooked && this.phase === "continuing" ? 0 : echoRows
      this.#log.end(entry, ending, isEmpty ? { from: to, to, lastLine: "" } : { from, to, lastLine })
    }
    this.#typed.shift()
    this.#prompt = mark
    this.command = this.#startedAt = this.#ended = undefined
    this.isHoldingError = false
    this.phase = "drawing"
    if (mark.readyAt === undefined || (mark.readyAt === "paste" && this.#isPasteOn)) this.#drawn("ready", at)
    if (this.hasLinesToRead) this.#readLine(at)
    return true
  }

  /** `$?` outlives an empty line, a comment and Ctrl-C, so it is a command's code only if one is known to have run. */
  #endingAt({ code, commandNumber }: Mark): Ending | undefined {
    const before = this.#prompt
    const refusal: Ending = { outcome: "refused", cause: "syntax" }
    if (this.#startedAt !== undefined) return ranWith(code)
    const isNumbered = commandNumber !== undefined && before.commandNumber !== undefined
    if (isNumbered && commandNumber !== before.commandNumber) return ranWith(code)
    if (this.command !== undefined) {
      if (this.#isLeftOpen) return this.isHoldingError ? refusal : { outcome: "refused", cause: "unfinished" }
      // A shell that says when it runs something has run nothing.
      return isNumbered || before.marksStart ? refusal : ranWith(code)
    }
    if (isNumbered || before.marksStart || code === interrupted) return undefined
    const hasChanged = code !== undefined && before.code !== undefined && code !== before.code
    return hasChanged || isCommand(this.#typed[0]?.text ?? "") ? ranWith(code) : undefined
  }
}
