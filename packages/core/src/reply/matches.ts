import type { Line } from "../lines/Line.js"
import type { Match, SearchResult } from "../search/SearchOptions.js"

/** A match and up to `context` lines on each side, less those up to `lastShown`: as in grep, no line shows twice. */
export const withContext = (match: Match, lastShown: number, context = Infinity): Array<Line> =>
  [...match.before, match, ...match.after].filter(
    ({ number }) => number > lastShown && Math.abs(number - match.number) <= context,
  )

/** Why a search did not see every line. An incomplete search must never pass for "no match". */
export const searchGaps = ({ dropped, skipped, stoppedAt }: SearchResult): string | undefined => {
  const gaps = [
    dropped > 0 && `the first ${dropped} lines are no longer kept`,
    skipped > 0 && `${skipped} lines are too long for this pattern`,
    stoppedAt !== undefined && `time ran out at line ${stoppedAt}, so try a simpler pattern`,
  ].filter((gap) => gap !== false)
  return gaps.length === 0 ? undefined : `[not every line was searched: ${gaps.join("; ")}]`
}
