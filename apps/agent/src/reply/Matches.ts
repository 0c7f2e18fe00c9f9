import type { Line, Pattern } from "@ptyard/core"
import { toolLimits } from "../limits.js"
import { numbered } from "./pages.js"
import type { Entry } from "./stackFrames.js"

/** The lines that pass a filter. It keeps as many of the first and the last as a reply could show. */
export class Matches {
  readonly first: Array<Entry> = []
  readonly last: Array<Entry> = []
  count = 0
  /** Lines that were tested, and did not match. */
  leftOut = 0
  #firstLength = 0

  constructor(private readonly pattern: Pattern) {}

  /** Give it lines in order. */
  test(line: Line): void {
    const text = line.text.trimEnd()
    if (text.length > this.pattern.maxLine) return
    if (!this.pattern.test(text)) return void this.leftOut++
    this.count++
    const focus = text.length > toolLimits.line ? this.pattern.find(text, 0)?.start : 0
    const entry = { from: line.number, to: line.number, text: numbered({ number: line.number, text }, focus) }
    if (this.#firstLength <= toolLimits.waitBody || this.first.length < toolLimits.firstLines) {
      this.first.push(entry)
      this.#firstLength += entry.text.length + 1
    } else if (this.last.push(entry) > toolLimits.lastLines) this.last.shift()
  }
}
