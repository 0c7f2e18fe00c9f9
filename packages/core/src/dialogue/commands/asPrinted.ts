// Lines lose two things that a command printed: blanks at their ends, and the fact that a very long one was one line.
// The raw output has both, but cannot say what was drawn over. So a raw line is used where it agrees with the screen.
import { limits } from "../../limits.js"
import { splitLongLine } from "../../lines/Block.js"

const sequence = /\x1b(?:[\]P][^\x07\x1b]*(?:\x07|\x1b\\)|\[[0-?]*[ -/]*[@-~]|[ -/]*[0-~])/g

const ourMark = /\x1b\]133;([A-D])[^\x07\x1b]*;ptyard=\w+\x07/g

/** The raw lines that end where the output does: at the first end mark after the start mark, or else at the last. */
const linesBeforeEnd = (raw: string): Array<string> => {
  const marks = [...raw.matchAll(ourMark)]
  const start = marks.findLastIndex(([, kind]) => kind === "C")
  const end = start < 0 ? marks.findLastIndex(([, kind]) => kind === "D") : start + 1
  if (marks[end] === undefined) return []
  return raw
    .slice(marks[end - 1]?.index, marks[end].index)
    .replace(sequence, "")
    .split("\n")
    .map((line) => line.replace(/^\r+|\r$/g, ""))
}

const withoutBlanks = (text: string): string => text.replace(/[ \t]+/g, "")

/** A piece of a line that was split is as long as a line can be, less the blanks that it ended with. */
const isPiece = (line: string | undefined): boolean => line !== undefined && line.length > limits.line - 64

const rejoined = (lines: ReadonlyArray<string>): string =>
  lines
    .map((line, index) => {
      if (!isPiece(line)) return `${line}\n`
      // A split never falls inside a surrogate pair.
      return /^[\ud800-\udbff]/.test(lines[index + 1] ?? "") ? line.padEnd(limits.line - 1) : line.padEnd(limits.line)
    })
    .join("")

/** Joins a command's lines into the text that it printed. The last of them is the unfinished one, and may be empty. */
export const asPrinted = (shown: ReadonlyArray<string>, raw: string): string => {
  const printed: Array<string> = []
  let end = shown.length
  for (const line of linesBeforeEnd(raw).reverse()) {
    if (end === 0) break
    const start = Math.max(0, end - splitLongLine(line).length)
    const pieces = shown.slice(start, end).join("")
    const agrees = pieces === line || withoutBlanks(pieces) === withoutBlanks(line)
    if (!agrees && isPiece(shown[end - 2])) break
    printed.push(agrees ? line : (shown[end - 1] ?? ""))
    end = agrees ? start : end - 1
  }
  if (printed.length === 0) printed.push(shown[--end] ?? "")
  return rejoined(shown.slice(0, Math.max(0, end))) + printed.reverse().join("\n")
}
