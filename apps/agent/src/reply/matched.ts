import type { SessionInfo } from "@ptyard/core"
import { toolLimits } from "../limits.js"
import { label } from "./text.js"
import { toolVoice } from "./voice.js"

/** Lines that matched a session's `notifyOnPattern`. */
export interface Matches {
  readonly lines: ReadonlyArray<{ readonly number?: number; readonly text: string }>
  /** How many others matched, and how many could not be tested. */
  readonly more: number
  readonly untested: number
}

/** Several lots as one, with no more lines than a notice shows. */
export const together = (...lots: ReadonlyArray<Matches>): Matches => {
  const all = lots.flatMap(({ lines }) => lines)
  const lines = all.slice(0, toolLimits.matches.lines)
  const sum = (count: "more" | "untested") => lots.reduce((total, lot) => total + lot[count], 0)
  return { lines, more: sum("more") + all.length - lines.length, untested: sum("untested") }
}

/** Each of the program's lines follows a mark of ours, so none can pass for a field or a note. */
export const matchNotice = ({ id, description, title }: SessionInfo, matches: Matches): string => {
  const { lines, more, untested } = together(matches)
  return [
    "<pty_matched>",
    `ID: ${id}`,
    `Description: ${label(description || title, toolLimits.noticeDescription)}`,
    ...lines.map(({ number = "", text }) => `${number}| ${label(text)}`),
    ...(more > 0 ? [`[${more} more matches left out: use ${toolVoice.searchOn}]`] : []),
    ...(untested > 0 ? [`[${untested} lines could not be tested]`] : []),
    "</pty_matched>",
  ].join("\n")
}
