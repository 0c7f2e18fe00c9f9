import type { StyledScreen } from "@ptyard/core"

/**
 * What may stand between two characters of a secret: a row's end, the margin of a screen in a message, or a style.
 * Blanks count too, since those at a row's end are dropped.
 */
const gaps = /\r?\n(?: {2}│ )?|\x1b\[[0-?]*[ -/]*[@-~]| /g

const gapOrStretch = new RegExp(`(${gaps.source})|[^][^\\r\\n\\x1b ]*`, "g")

/** Puts stars in place of some secrets. A text keeps its length, so that it can be cut up again as it was. */
export class Censor {
  /** The longest first, since one may be part of another. */
  readonly #spellings: ReadonlyArray<string>

  constructor(secrets: Iterable<string>) {
    const spellings = [...secrets].flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
    this.#spellings = [...new Set(spellings.map((spelling) => spelling.replace(gaps, "")))]
      .filter((spelling) => spelling !== "")
      .sort((one, other) => other.length - one.length)
  }

  readonly text = (text: string): string => {
    if (this.#spellings.length === 0) return text
    const bare = text.replace(gaps, "")
    const starred = this.#spellings.reduce((all, secret) => all.replaceAll(secret, "*".repeat(secret.length)), bare)
    if (starred === bare) return text
    let end = 0
    return text.replace(gapOrStretch, ({ length }: string, gap?: string) => {
      if (gap !== undefined) return gap
      end += length
      return starred.slice(end - length, end)
    })
  }

  /** For the pieces of one text, across which a secret may lie. */
  pieces(pieces: ReadonlyArray<string>): Array<string> {
    const whole = this.text(pieces.join(""))
    let end = 0
    return pieces.map(({ length }) => {
      end += length
      return whole.slice(end - length, end)
    })
  }

  readonly screen = (screen: StyledScreen): StyledScreen => {
    if (this.#spellings.length === 0) return screen
    const texts = this.pieces(screen.rows.flatMap((runs) => [...runs.map(({ text }) => text), "\n"]))
    const rows = screen.rows.map((runs) => {
      const own = texts.splice(0, runs.length + 1)
      return runs.map((run, index) => ({ ...run, text: own[index] ?? "" }))
    })
    return { ...screen, rows, title: this.text(screen.title) }
  }
}
