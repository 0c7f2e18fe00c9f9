import { types } from "node:util"
import type { Style, StyledScreen } from "@ptyard/core"
import { describeStyle, mistake } from "./looks.js"

/** A text to look for, exactly or by a pattern. */
export type Sought = string | RegExp

/** In a pattern, `^` and `$` are a row's ends. The screen has no blanks there, so a text's last ones may be missing. */
export const patternOf = (field: string, sought: Sought): RegExp => {
  if (types.isRegExp(sought)) return new RegExp(sought.source, `${sought.flags.replace(/[gmy]/g, "")}gm`)
  if (typeof sought !== "string" || sought.trim() === "")
    throw mistake(field, "must be a RegExp, or a text that is not blank")
  const escaped = sought.replace(/[\\.[\]()*+?{}|^$]/g, "\\$&")
  return new RegExp(escaped.replace(/ +$/gm, "(?:$&|$$)"), "gm")
}

/** What a masked text is replaced by, however long it was. */
const maskText = "[masked]"

/** A screen as one text, with the style of each UTF-16 unit in it. A newline has none. */
export class StyledText {
  private constructor(
    readonly text: string,
    private readonly styles: ReadonlyArray<Style | undefined>,
  ) {}

  /** Without the blanks at the end of each row, and the blank rows at the end. */
  static of({ rows }: StyledScreen): StyledText {
    return StyledText.#join(rows, () => "\n")
  }

  /** The same, with the rows of each line that wrapped joined again. */
  static unwrapped({ rows, wraps }: StyledScreen): StyledText {
    const blanksAfter = new Map(wraps.map(({ row, blanks }) => [row, " ".repeat(blanks)]))
    return StyledText.#join(rows, (row) => blanksAfter.get(row) ?? "\n")
  }

  static #join(rows: StyledScreen["rows"], endOf: (row: number) => string): StyledText {
    const lines = rows.map((runs, row) => {
      const text = runs
        .map((run) => run.text)
        .join("")
        .replace(/ +$/, "")
      const styles = runs.flatMap((run) => Array<Style>(run.text.length).fill(run.style))
      const end = endOf(row)
      return { text: text + end, styles: [...styles.slice(0, text.length), ...Array.from(end, () => undefined)] }
    })
    const text = lines.map((line) => line.text).join("")
    return new StyledText(
      text.replace(/\n+$/, ""),
      lines.flatMap((line) => line.styles),
    )
  }

  /** For each match, the styles of its characters. Those of the blanks between words are left out. */
  find(pattern: RegExp): Array<Array<Style>> {
    return [...this.text.matchAll(pattern)].map(({ 0: found, index }) => {
      const isBlank = found.trim() === ""
      return this.styles
        .slice(index, index + found.length)
        .filter((style, at): style is Style => style !== undefined && (isBlank || found[at] !== " "))
    })
  }

  masked(pattern: RegExp): StyledText {
    const styles = [...this.styles]
    for (const { 0: found, index } of [...this.text.matchAll(pattern)].reverse())
      if (found !== "")
        styles.splice(index, found.length, ...Array<Style | undefined>(maskText.length).fill(styles[index]))
    return new StyledText(
      this.text.replace(pattern, (found) => found && maskText),
      styles,
    )
  }

  /** The text with its styles written in, as in `ok ‹bold red›2 failed‹/›`. */
  get marked(): string {
    let [marked, open] = ["", ""]
    for (let at = 0; at <= this.text.length; at++) {
      const style = this.styles[at]
      const name = style === undefined ? "" : describeStyle(style)
      if (name !== open) marked += (open && "‹/›") + (name && `‹${name}›`)
      marked += this.text.charAt(at)
      open = name
    }
    return marked
  }
}

/** Each match among a screen's rows, or in its lines where those wrap, as the styles of its characters. */
export const findOn = (screen: StyledScreen, pattern: RegExp): Array<Array<Style>> => [
  ...StyledText.of(screen).find(pattern),
  ...(screen.wraps.length === 0 ? [] : StyledText.unwrapped(screen).find(pattern)),
]

/** The screen for a failure's message. */
export const framed = (screen: StyledScreen): string => {
  const { text } = StyledText.of(screen)
  return text === "" ? "The screen is blank." : `The screen:\n${text.replace(/^/gm, "  │ ")}`
}
