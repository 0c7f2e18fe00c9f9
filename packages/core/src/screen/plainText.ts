import { limits } from "../limits.js"
import { trimBlanks } from "../lines/Block.js"

const notPlain = /[^\x20-\x7e\r\n]/

/** Whether text holds only printable ASCII, carriage returns and newlines: no query, and no change of mode. */
export const isPlainText = (text: string): boolean => !notPlain.test(text)

/** Whole lines of plain text that a terminal would show as they are, and would then scroll off. */
export interface PassingLines {
  /** Where they end in the text. */
  readonly end: number
  readonly count: number
  /** As history stores them. */
  readonly text: string
}

/**
 * The lines from `start` that end in CRLF and hold no other control, less the last `rows` of them. Those fill the
 * screen, so nobody could ever see the ones before.
 */
export const passingLines = (text: string, start: number, rows: number): PassingLines | undefined => {
  const ends: Array<number> = []
  let hasTrailingBlanks = false
  for (let from = start; ; ) {
    const newline = text.indexOf("\n", from)
    if (newline < 0 || text.indexOf("\r", from) !== newline - 1 || newline - 1 - from > limits.line) break
    hasTrailingBlanks ||= text.charCodeAt(newline - 2) === 0x20
    from = newline + 1
    ends.push(from)
  }
  const count = ends.length - rows
  const end = ends[count - 1]
  if (end === undefined) return undefined
  const lines = text.slice(start, end).replace(/\r/g, "")
  return { end, count, text: hasTrailingBlanks ? lines.split("\n").map(trimBlanks).join("\n") : lines }
}
