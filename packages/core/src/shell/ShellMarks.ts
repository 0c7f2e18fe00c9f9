import type { Position } from "../lines/Line.js"
import type { LineAt } from "../screen/Screen.js"
import { type Ending, isCommand } from "./Command.js"
import { CommandLines } from "./CommandLines.js"
import { CommandLog, type Entry, type Now, type Span } from "./CommandLog.js"
import type { Integration } from "./integration.js"
import { parseMark } from "./Mark.js"
import { MarkedShell } from "./MarkedShell.js"
import { OtherShell } from "./OtherShell.js"

/** A shell that has ended is remembered, since it may only have been suspended. */
const rememberedShells = 64

const shellEnded: Ending = { outcome: "unknown", cause: "shellEnded" }

/** A command that ends its shell has the shell's status, which whoever started the shell is told. */
const endsShell = ({ text }: Entry): boolean => /(?:^|[;&|\n])\s*(?:exit|logout|exec)\b[^;&|\n]*$/.test(text)

/** Follows the shells in a terminal, one inside another: which of them is at a prompt, and how their commands ended. */
export class ShellMarks {
  readonly log: CommandLog
  readonly commandLines = new CommandLines()
  /** How many prompts have begun, by any shell's marks. A redrawn prompt is not a new one. */
  promptCount = 0
  /** Whether the session's own program was started with our integration, or why that failed. */
  integration: Integration = {}
  /** A prompt that is known to be a shell's, though nothing marks it. */
  knownPrompt: string | undefined
  /** The last prompt with our marks at which a line was entered. */
  markedPrompt: string | undefined
  /** Bracketed paste was asked for after the prompt was drawn. Of the shells, only zsh does it in that order. */
  isPasteAfterPrompt = false
  #byNonce = new Map<string, MarkedShell>()
  /** The shells that have our marks, outermost first. Each was opened by the running command of the one before. */
  #stack: Array<MarkedShell> = []
  #other = new OtherShell()
  /** The running command of a shell that does not have our marks. */
  #unmarked: Entry | undefined
  #isPasteOn = false

  constructor(now: Now) {
    this.log = new CommandLog(now)
  }

  /** The innermost shell that has our marks. */
  get innermost(): MarkedShell | undefined {
    return this.#stack.at(-1)
  }

  /** Some shell has finished drawing a prompt, by our marks or its own, and no Enter has been typed since. */
  get atPrompt(): boolean {
    return this.isReadyForCommand || this.wantsMore || this.#other.atPrompt
  }

  /** A shell with our marks is at its main prompt, with no line left to read. A command there will have an exit code. */
  get isReadyForCommand(): boolean {
    return this.innermost?.phase === "ready" && !this.innermost.hasLinesToRead
  }

  /** Such a shell has been given part of a command, and asks for the rest. */
  get wantsMore(): boolean {
    return this.innermost?.phase === "continuing" && !this.innermost.hasLinesToRead
  }

  /** The command that has the terminal, in the innermost shell. */
  get running(): Entry | undefined {
    return this.#unmarked ?? this.innermost?.command
  }

  /** That command was typed at a shell without our marks, so only the look of a prompt will show its end. */
  get isRunningUnmarked(): boolean {
    return this.#unmarked !== undefined
  }

  isOpen(shell: MarkedShell): boolean {
    return this.#stack.includes(shell)
  }

  /** Only marks with a nonce of ours give a code, so a program's output cannot pass for the shell's. */
  startProgram(integration: Integration, at: Position): void {
    this.endProgram(undefined, at)
    this.integration = integration
    this.#isPasteOn = this.isPasteAfterPrompt = false
    if (integration.nonce !== undefined) this.#stack = [this.expect(integration.nonce)]
  }

  /** `exitCode` is the program's, if it exited by itself. */
  endProgram(exitCode: number | undefined, at: Position): void {
    const ending: Ending = exitCode === undefined ? shellEnded : { outcome: "exited", exitCode }
    const own = this.#byNonce.get(this.integration.nonce ?? "")
    this.#closeInside(own, ending, at)
    const last = own?.takeCommand()
    if (last !== undefined) this.log.end(last, ending, { to: at }, { isNews: false })
    this.#byNonce = new Map()
    this.#stack = []
    this.commandLines.forgetOpen()
  }

  /** A shell is about to be given our marks, with this nonce. */
  expect(nonce: string): MarkedShell {
    const shell = new MarkedShell(this.log, this.#isPasteOn)
    this.#byNonce.set(nonce, shell)
    const forgettable = [...this.#byNonce].find(([, known]) => !this.isOpen(known))
    if (this.#byNonce.size > rememberedShells && forgettable) this.#byNonce.delete(forgettable[0])
    return shell
  }

  shellMark(payload: string, at: Position, lineAt: LineAt): void {
    const mark = parseMark(payload)
    const shell = this.#byNonce.get(mark.nonce ?? "")
    if (shell === undefined) {
      if (this.#mayRunOtherShell) this.#otherPrompted(this.#other.mark(mark, at, this.#isPasteOn))
      return
    }
    if (!this.isOpen(shell)) this.#stack.push(shell)
    const ending: Ending = mark.code === undefined ? shellEnded : { outcome: "exited", exitCode: mark.code }
    if (mark.kind !== "A") this.#closeInside(shell, ending, at)
    if (mark.kind === "C") this.commandLines.commandStarts(at.line)
    if (!shell.mark(mark, at, lineAt)) return
    this.promptCount++
    this.commandLines.forgetOpen()
    // Without a start mark, nothing would tell where the echo ends and the output begins.
    if (shell.traits.marksStart) this.commandLines.promptBegins(at)
  }

  bracketedPaste(enabled: boolean, at: Position): void {
    this.#isPasteOn = enabled
    this.isPasteAfterPrompt = enabled && at.column > 0
    // An outer shell must know the mode when it is next at its prompt.
    for (const shell of this.#byNonce.values()) shell.bracketedPaste(enabled, at)
    this.#otherPrompted(this.#other.bracketedPaste(enabled, at))
  }

  /**
   * These lines are about to be typed, each with Enter, and the cursor is on `line` of a screen that is `cols` wide.
   * `isAtShell`: the prompt there looks like a shell's.
   */
  enterTyped(line: number, lines: ReadonlyArray<string>, cols: number, isAtShell: boolean): void {
    if (this.#mayRunOtherShell && (isAtShell || this.#other.atPrompt)) {
      this.endUnmarked({ to: { line, column: 0 } })
      const text = lines.join("\n")
      if (isCommand(text)) this.#unmarked = this.log.begin(text, { line: line + 1, column: 0 })
    }
    this.#other.enterTyped(line)
    this.innermost?.enterTyped(line, lines, cols)
    if (this.innermost?.phase === "entered") this.commandLines.enterTyped(line)
  }

  /** The shell without our marks is back at its prompt, so its command has ended, with a code that cannot be known. */
  endUnmarked(output: Span): void {
    const { fault } = this.integration
    const why =
      fault === undefined ? ({ cause: "notAdopted" } as const) : ({ cause: "integration", detail: fault } as const)
    if (this.#unmarked !== undefined) this.log.end(this.#unmarked, { outcome: "unknown", ...why }, output)
    this.#unmarked = undefined
  }

  /** The innermost shell is at a prompt that has lost our marks, as after `PS1=...` in dash. */
  loseInnermost(at: Position): void {
    const entry = this.#stack.pop()?.takeCommand()
    if (entry !== undefined) this.log.end(entry, { outcome: "unknown", cause: "unreported" }, { to: at })
  }

  /** At other times, marks without our nonce are our shell's own: fish 4 sends them, and so do many rc files. */
  get #mayRunOtherShell(): boolean {
    const { phase = "starting", traits } = this.innermost ?? {}
    return phase === "starting" || phase === "running" || (phase === "entered" && !traits?.marksStart)
  }

  /** `outer` has spoken, so every shell inside it has ended. `ending` is that of the command which opened them. */
  #closeInside(outer: MarkedShell | undefined, ending: Ending, at: Position): void {
    const inner = this.#stack.splice(outer === undefined ? 0 : this.#stack.indexOf(outer) + 1).reverse()
    for (const entry of [this.#unmarked, ...inner.map((shell) => shell.takeCommand())]) {
      if (entry === undefined) continue
      const isExit = endsShell(entry)
      // Not every relay passes its shell's status on.
      const given = /^\s*exit +(\d+)\s*$/.exec(entry.text)?.[1]
      const exit: Ending = given === undefined ? ending : { outcome: "exited", exitCode: Number(given) % 256 }
      this.log.end(entry, isExit ? exit : shellEnded, { to: at }, { isNews: !isExit })
    }
    this.#unmarked = this.knownPrompt = undefined
    this.#other = new OtherShell()
  }

  #otherPrompted(output: Span | undefined): void {
    if (output === undefined) return
    this.promptCount++
    this.endUnmarked(output)
  }
}
