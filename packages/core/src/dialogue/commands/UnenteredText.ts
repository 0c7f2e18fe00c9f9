import { limits } from "../../limits.js"
import { head } from "../../utf16.js"

/** Ctrl-E and Ctrl-U empty one line, in a line editor of either mode and in line mode, and leave `$?` as it is. */
export const emptyLine = "\x05\x15"

/** A paste, an escape sequence, a character after Ctrl-V, `emptyLine`, a control key, or a run of text. */
const token =
  /\x1b\[200~(.*?)(?:\x1b\[201~|$)|\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]P][^\x07\x1b]*(?:\x07|\x1b\\)|O.|[^\r\n])?|\x16(.)|\x05\x15|[\x00-\x1f\x7f]|([^\x00-\x1f\x7f]+)/gs

/** What changes no line: Ctrl-L, and what a viewer's terminal sends by itself, such as focus events and answers. */
const changesNothing = /^(?:\x0c|\x1b(?:\[[IO]|\[[?>]?[\d;]*(?:[Rcnt]|\$y)|\[\?\d*u|[\]P].*))$/s

/** Ctrl-D, Ctrl-Z and Ctrl-backslash, which on an empty line leave nothing behind. */
const endsProgram = /^[\x04\x1a\x1c]$/

/** Where the cursor is as something is typed. */
export interface Place {
  readonly line: number
  readonly beforeCursor: string
  /** The shells' count of prompts. */
  readonly promptCount: number
  readonly isAtMark: boolean
}

/** A line, as far as the keys that were typed can tell. */
export interface TypedText {
  readonly text: string
  /** No key such as Up or Tab has been pressed, so `text` is all of the line. */
  readonly isPlain: boolean
  /** Where its first key was typed. Undefined if that came right after an Enter, ahead of any prompt. */
  readonly began: Place | undefined
}

/** What has been typed since the last Enter, by anybody. It may still stand at a prompt, where a line would join it. */
export class UnenteredText {
  /** The count of prompts when Ctrl-C was last typed at one that a shell had marked. */
  interruptedAt: number | undefined
  #current: TypedText | undefined

  get current(): TypedText | undefined {
    return this.#current
  }

  forget(): void {
    this.#current = undefined
  }

  /** What the lines would be that this input enters, without taking it as typed. */
  preview(input: string, place: Place): Array<TypedText> {
    const [before, { interruptedAt }] = [this.#current, this]
    const entered = this.hear(input, place)
    this.#current = before
    this.interruptedAt = interruptedAt
    return entered
  }

  /** Gives the lines that Enter ends in this input. A paste of several lines counts as one. */
  hear(input: string, place: Place): Array<TypedText> {
    const entered: Array<TypedText> = []
    let began: Place | undefined = place
    let current = this.#isStillThere(place) ? this.#current : undefined
    for (const [key, pasted, verbatim, run] of input.matchAll(token)) {
      if (changesNothing.test(key) || (current === undefined && endsProgram.test(key))) continue
      const line: TypedText = current ?? { text: "", isPlain: true, began }
      const added = pasted?.replaceAll("\r", "\n") ?? verbatim ?? run
      if (added !== undefined) current = { ...line, text: head(line.text + added, limits.line) }
      else if (key === "\x7f" || key === "\b") current = { ...line, text: line.text.replace(/.$/su, "") }
      else if (key === emptyLine) current = { ...line, text: "", isPlain: true }
      else if (key === "\x15" && line.isPlain && !line.text.includes("\n")) current = { ...line, text: "" }
      else if (key === "\r" || key === "\n" || key === "\x03") {
        if (key !== "\x03") entered.push(line)
        else if (place.isAtMark) this.interruptedAt = place.promptCount
        current = began = undefined
      } else current = { ...line, isPlain: false }
    }
    this.#current = current
    return entered
  }

  /** Keys that were typed at an earlier prompt, and do not show at this one, were read there: `q` by a pager. */
  #isStillThere({ line, beforeCursor, promptCount }: Place): boolean {
    const { text = "", began } = this.#current ?? {}
    return (began?.line === line && began.promptCount === promptCount) || (text !== "" && beforeCursor.endsWith(text))
  }
}
