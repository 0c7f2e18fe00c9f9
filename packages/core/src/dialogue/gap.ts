import type { Line } from "../lines/Line.js"
import type { WaitResult } from "./WaitResult.js"

/** A result's lines before and after those that were omitted. With none omitted, all are before. */
export const splitAtGap = ({
  lines,
  omitted,
  filtered,
}: Pick<WaitResult, "lines" | "omitted" | "filtered">): readonly [ReadonlyArray<Line>, ReadonlyArray<Line>] => {
  const isAfterGap = (line: Line, index: number): boolean => index > 0 && line.number - 1 !== lines[index - 1]?.number
  const gap = omitted === 0 ? -1 : (filtered?.before ?? lines.findIndex(isAfterGap))
  return gap < 0 ? [lines, []] : [lines.slice(0, gap), lines.slice(gap)]
}
