import { limits } from "../limits.js"
import { inPieces } from "../utf16.js"

/** Consecutive lines as one string, each ended by a newline. A flood is stored and searched without splitting it. */
export interface Block {
  /** The offset of its first line. */
  readonly offset: number
  readonly count: number
  readonly text: string
}

export const blockOf = (offset: number, lines: ReadonlyArray<string>): Block => ({
  offset,
  count: lines.length,
  text: lines.length === 0 ? "" : `${lines.join("\n")}\n`,
})

export const linesOf = (block: Block): Array<string> => block.text.split("\n", block.count)

export const endOf = (block: Pick<Block, "offset" | "count">): number => block.offset + block.count

/** Blocks that follow one another, as one. */
export const joinBlocks = (blocks: ReadonlyArray<Block>): Block => ({
  offset: blocks[0]?.offset ?? 0,
  count: blocks.reduce((count, block) => count + block.count, 0),
  text: blocks.map((block) => block.text).join(""),
})

/** Drops trailing spaces. Other white space, such as a no-break space, is text that the program drew. */
export const trimBlanks = (text: string): string => {
  let end = text.length
  while (end > 0 && text.charCodeAt(end - 1) === 0x20) end--
  return text.slice(0, end)
}

export const splitLongLine = (text: string): Array<string> => inPieces(text, limits.line)

/** `splitLongLine` cuts one unit early rather than inside a surrogate pair. */
const leastSplitLength = limits.line - 1

/** Whether the next line may hold the rest of this one. */
export const mayBeSplit = (line: string): boolean => line.length >= leastSplitLength

/** Whether that is so of any line of a block. It looks at one line end in each 64K units. */
export const hasSplitLine = ({ text }: Block): boolean => {
  for (let start = 0; start + leastSplitLength < text.length; ) {
    const next = text.lastIndexOf("\n", start + leastSplitLength - 1) + 1
    if (next <= start) return true
    start = next
  }
  return false
}
