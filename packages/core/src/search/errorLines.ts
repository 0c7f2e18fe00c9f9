import { type Block, linesOf } from "../lines/Block.js"
import type { Line } from "../lines/Line.js"
import { errorHintsIn } from "./errorHints.js"

/** An error announces itself near the start of its line. */
const examined = 500

/**
 * The word alone is not enough: `0 errors`, `-Werror`, `src/error.ts` and `✓ handles an error` are no errors. Each sign
 * needs a hint in `errorHints.ts`.
 */
const signs = [
  // Compilers, linkers, git and Go: `error:`, `error[E0308]:`, `error TS2322:`, `fatal:`, `panic:`.
  /(?<![\w/.-])(?:error|fatal|panic|exception)(?:\[\w+\]| [a-z]+\d+)?:(?!:| *(?:0|null|nil|none|false)\b)/i,
  // Go's compiler gives only the place.
  /^\S+\.go:\d+:\d+: /,
  // Exceptions: `TypeError: x`, `Error [ERR_X]: x`, `java.io.IOException`.
  /\w(?:Error|Exception)(?::(?!:)|$)|Error \[\w+\]:|^Traceback \(most recent|^Exception in thread| panicked at /,
  // Log levels and test verdicts.
  /(?<![\w/.=-])(?:ERROR|ERR!|FATAL|CRITICAL|FAIL|FAILED|FAILURE|CONFLICT)(?![\w/.=-])(?!:? 0\b)/,
  /\[error\]|\blevel"?[=:] ?"?(?:error|fatal)\b|^(?:npm )?error\s|^\s*\d+:\d+\s+error\s/i,
  /^\s*(?:[✗✘✖×]\s|not ok\b)|^E(?::| {3,})|^g?make\S*: \*\*\*/,
  // The system's own words.
  /Segmentation fault|core dumped|undefined reference|: (?:command )?not found$|No such file or directory|Permission denied|\bFailed to /,
]

/** Whether a line reads as a compiler's, a runtime's, a test runner's or a log's report of an error. */
export const looksLikeError = (line: string): boolean => {
  const start = line.slice(0, examined).trimEnd()
  return signs.some((sign) => sign.test(start))
}

/** The lines of a block that look like errors. It is not split, and most of it is hardly read. */
export const errorsIn = (block: Block): Array<Line> => {
  const { offset, count, text } = block
  // Where lines are far longer than what is examined, to test each is less work than to look for hints in all of them.
  if (text.length > 10 * examined * count)
    return linesOf(block).flatMap((line, index) =>
      looksLikeError(line) ? { number: offset + index + 1, text: line } : [],
    )
  const errors: Array<Line> = []
  let [number, start, end] = [offset, 0, -1]
  for (const place of errorHintsIn(text)) {
    if (place <= end) continue
    for (; end < place; number++) {
      start = end + 1
      end = text.indexOf("\n", start)
    }
    const line = text.slice(start, end)
    if (looksLikeError(line)) errors.push({ number, text: line })
  }
  return errors
}
