import type { Screen } from "../screen/Screen.js"

/** Echoes come in order, so only the next few are looked for. That keeps a large paste linear. */
const lookAhead = 32

/** Past either of these, the oldest are forgotten. */
const maxExpected = { lines: 4_096, length: 1_048_576 }

/** An echo turns tabs into spaces, and a line editor may indent it. */
const squeeze = (text: string): string => text.replace(/\s+/g, " ").trim()

interface Echo {
  readonly text: string
  /** It cannot be on a line before this one. */
  readonly fromLine: number
  /** Nor on this one or a later one, which are another program's. */
  readonly endLine: number
  /** Set if keys such as Up or Tab changed the line. Whatever follows this prompt on `fromLine` is then the echo. */
  readonly prompt?: string | undefined
}

/** Whether a line editor was reading on a line, and so drew any echo there itself. */
export type IsEditorLine = (line: number, text: string) => boolean

/** What a wait knows about a line that it is about to test. */
export interface Candidate {
  readonly line: number
  readonly text: string
  /** The column from which it is new. */
  readonly newFrom: number
  readonly isUnfinished: boolean
  readonly isInLineEditor: boolean
}

/** Past the line that it was typed on, an echo does not start inside a word: "ready" is no echo of "y". */
const endsWith = (text: string, line: number, echo: Echo): boolean =>
  text.endsWith(echo.text) && (line === echo.fromLine || !/^[\p{L}\p{N}]/u.test(text.at(-echo.text.length - 1) ?? ""))

const shows = (text: string, line: number, echo: Echo): boolean =>
  (echo.prompt !== undefined && line === echo.fromLine && text.startsWith(echo.prompt)) ||
  (echo.text !== "" && endsWith(text, line, echo))

/** Whether an unfinished line may be an echo that is still arriving. */
const endsWithStartOf = ({ text, newFrom }: Candidate, echo: string): boolean => {
  const shown = squeeze(text.slice(newFrom))
  for (let start = Math.max(0, shown.length - echo.length); start < shown.length; start++)
    if ((start === 0 || shown[start - 1] === " ") && echo.startsWith(shown.slice(start))) return true
  return false
}

/**
 * The typed lines whose echo has not been seen: for each, the first later line that ends with it. One typed ahead
 * is echoed by the terminal, and then again by the line editor that reads it. Immutable, so that lines which may
 * still change can be tried again.
 */
export class Echoes {
  static readonly none = new Echoes([], [])
  readonly #expected: ReadonlyArray<Echo>
  readonly #mayComeAgain: ReadonlyArray<Echo>

  private constructor(expected: ReadonlyArray<Echo>, mayComeAgain: ReadonlyArray<Echo>) {
    this.#expected = expected
    this.#mayComeAgain = mayComeAgain
  }

  get areExpected(): boolean {
    return this.#expected.length > 0 || this.#mayComeAgain.length > 0
  }

  /** `editedAt` is the prompt of the first line, if the keys do not tell that line's text. */
  expecting(lines: ReadonlyArray<string>, fromLine: number, editedAt?: string): Echoes {
    const prompts = [editedAt && squeeze(editedAt)]
    const added = lines
      .map((line, index): Echo => ({ text: squeeze(line), fromLine, endLine: Infinity, prompt: prompts[index] }))
      .filter(({ text, prompt }) => text !== "" || prompt !== undefined)
    const expected = [...this.#expected, ...added].slice(-maxExpected.lines)
    let length = 0
    const tooOld = expected.findLastIndex(({ text }) => {
      length += text.length
      return length > maxExpected.length
    })
    return new Echoes(expected.slice(tooOld + 1), this.#mayComeAgain)
  }

  /** The same, once another program has the lines from `line` on. */
  endingAt(line: number): Echoes {
    const end = (echo: Echo): Echo => ({ ...echo, endLine: Math.min(echo.endLine, line) })
    return new Echoes(this.#expected.map(end), this.#mayComeAgain.map(end))
  }

  /** What is still to come after all that a screen has shown, from its line `from` on. */
  afterScreen(screen: Screen, isEditorLine: IsEditorLine, from: number): Echoes {
    if (!this.areExpected) return this
    const { settled, lines, cursor } = screen.lines()
    // Whatever was typed on a line that has scrolled off was echoed long ago.
    const recent = (echoes: ReadonlyArray<Echo>) => echoes.filter(({ fromLine }) => fromLine >= settled)
    let echoes = new Echoes(recent(this.#expected), recent(this.#mayComeAgain))
    for (let line = Math.max(from, settled); line < cursor.line; line++) {
      const candidate = { line, text: lines[line - settled] ?? "", newFrom: 0, isUnfinished: false }
      echoes = echoes.after({ ...candidate, isInLineEditor: isEditorLine(line, candidate.text) }) ?? echoes
    }
    return echoes
  }

  /** If the line is an echo, what is still expected after it. */
  after(candidate: Candidate): Echoes | undefined {
    const again = candidate.isInLineEditor ? this.#mayComeAgain : []
    if (this.#expected.length === 0 && again.length === 0) return undefined
    const due = [...again, ...this.#expected.slice(0, lookAhead)].filter(
      ({ fromLine, endLine }) => fromLine <= candidate.line && candidate.line < endLine,
    )
    const text = squeeze(candidate.text)
    const echo = due.find((one) => shows(text, candidate.line, one))
    if (echo === undefined)
      return candidate.isUnfinished && due.some((one) => endsWithStartOf(candidate, one.text)) ? this : undefined
    const rest = (echoes: ReadonlyArray<Echo>) => echoes.filter((one) => one !== echo)
    const mayComeAgain = candidate.isInLineEditor ? rest(this.#mayComeAgain) : [...this.#mayComeAgain, echo]
    return new Echoes(rest(this.#expected), mayComeAgain.slice(-lookAhead))
  }
}
