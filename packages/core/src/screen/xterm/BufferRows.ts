import { trimBlanks } from "../../lines/Block.js"
import type { Rows } from "../Emulator.js"
import type { Style, StyledRun } from "../StyledScreen.js"
import { type Buffer, cellWords, content, type Line } from "./internals.js"
import type { Links } from "./Links.js"
import { defaultPen, PenSequences, styleOf } from "./Pen.js"
import { spansOf } from "./spans.js"
import { isGap, tabLength } from "./tabs.js"

const tab = 0x09
const space = 0x20

/** Every row that leaves the screen is read here, so it makes one string, where xterm.js would make one for each cell. */
const textOf = (line: Line, cells: number | undefined, keepTabs: boolean): string => {
  const data = line._data
  const end = Math.min(cells ?? line.getTrimmedLength(), line.length)
  const units: Array<number> = new Array(end)
  let length = 0
  for (let x = 0; x < end; ) {
    const cell = data[x * cellWords] as number
    const codePoint = cell & content.hasText
    let width = cell >> content.widthShift || 1
    if (isGap(codePoint)) {
      const crossed = keepTabs ? tabLength(line, x, end) : 0
      units[length++] = crossed > 0 ? tab : space
      width = crossed || 1
    } else if (codePoint <= 0xffff) units[length++] = codePoint
    else {
      const text = cell & content.isCombined ? (line._combined[x] as string) : String.fromCodePoint(codePoint)
      for (let index = 0; index < text.length; index++) units[length++] = text.charCodeAt(index)
    }
    x += width
  }
  units.length = length
  return String.fromCharCode.apply(null, units)
}

const isSameStyle = (one: Style, other: Style): boolean =>
  (Object.keys({ ...one, ...other }) as Array<keyof Style>).every((name) => one[name] === other[name])

const showsInBlanks = ({ background, inverse, underline, strike }: Style): boolean =>
  background !== undefined || inverse || underline || strike

/** Reads one of the terminal's two buffers. */
export class BufferRows implements Rows {
  readonly #buffer: Buffer
  readonly #links: Links

  constructor(buffer: Buffer, links: Links) {
    this.#buffer = buffer
    this.#links = links
  }

  get count(): number {
    return this.#buffer.lines.length
  }

  get cols(): number {
    return this.#buffer.lines.get(0).length
  }

  get x(): number {
    return this.#buffer.x
  }

  get y(): number {
    return this.#buffer.y
  }

  isWrapped(y: number): boolean {
    return this.#buffer.lines.get(y).isWrapped
  }

  isEmpty(y: number): boolean {
    return this.#buffer.lines.get(y).getTrimmedLength() === 0
  }

  text(y: number, cells?: number): string {
    return textOf(this.#buffer.lines.get(y), cells, false)
  }

  textWithTabs(y: number, cells?: number): string {
    return textOf(this.#buffer.lines.get(y), cells, true)
  }

  runs(y: number): Array<StyledRun> {
    return this.#runsOf(this.#buffer.lines.get(y))
  }

  runsLater(y: number): () => Array<StyledRun> {
    const copy = this.#buffer.lines.get(y).clone()
    return () => this.#runsOf(copy)
  }

  #runsOf(line: Line): Array<StyledRun> {
    const runs: Array<StyledRun> = []
    for (const { text, column, width, pen, standsAlone } of spansOf(line, this.#links)) {
      const style = styleOf(pen)
      const last = runs.at(-1)
      if (last === undefined || standsAlone || !isSameStyle(last.style, style))
        runs.push({ text, column, width, style })
      else runs[runs.length - 1] = { ...last, text: last.text + text, width: last.width + width }
    }
    for (let last = runs.at(-1); last !== undefined && !showsInBlanks(last.style); last = runs.at(-1)) {
      const text = trimBlanks(last.text)
      runs.pop()
      if (text !== "") return [...runs, { ...last, text, width: last.width - (last.text.length - text.length) }]
    }
    return runs
  }

  textWithStyles(y: number): string {
    const line = this.#buffer.lines.get(y)
    const pens = new PenSequences()
    let text = ""
    for (const span of spansOf(line, this.#links, line.getTrimmedLength())) text += pens.to(span.pen) + span.text
    return text + pens.to(defaultPen)
  }
}
