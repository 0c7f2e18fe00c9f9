import type { StyledScreen } from "@ptyard/core"

/** What may stand between two characters of a secret: a row's end, the margin of a screen in a message, or a style. */
const gap = String.raw`\r?\n(?: {2}│ )?|\x1b\[[0-?]*[ -/]*[@-~]`

const gapOrUnit = new RegExp(`(${gap})|[^]`, "g")

/** A blank at a row's end is dropped, so each may be missing. */
const sourceOf = (secret: string): string =>
  Array.from(secret, (character) => (character === " " ? " ?" : character.replace(/[\\.[\]()*+?{}|^$]/, "\\$&"))).join(
    `(?:${gap})*`,
  )

/** Puts stars in place of some secrets. A text keeps its length, so that it can be cut up again as it was. */
export class Censor {
  readonly #pattern: RegExp | undefined

  constructor(secrets: Iterable<string>) {
    const spellings = [...secrets]
      .flatMap((secret) => [secret.trim(), JSON.stringify(secret.trim()).slice(1, -1)])
      .filter((spelling) => spelling !== "")
      .sort((one, other) => other.length - one.length)
    if (spellings.length > 0) this.#pattern = new RegExp([...new Set(spellings)].map(sourceOf).join("|"), "g")
  }

  readonly text = (text: string): string =>
    this.#pattern === undefined
      ? text
      : text.replace(this.#pattern, (found) => found.replace(gapOrUnit, (_, kept?: string) => kept ?? "*"))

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
    if (this.#pattern === undefined) return screen
    const texts = this.pieces(screen.rows.flatMap((runs) => [...runs.map(({ text }) => text), "\n"]))
    const rows = screen.rows.map((runs) => {
      const own = texts.splice(0, runs.length + 1)
      return runs.map((run, index) => ({ ...run, text: own[index] ?? "" }))
    })
    return { ...screen, rows, title: this.text(screen.title) }
  }
}
