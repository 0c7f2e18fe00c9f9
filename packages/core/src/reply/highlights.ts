import { type Highlight, highlightsOf } from "../screen/highlights.js"
import type { ScreenView } from "../screen/ScreenView.js"
import type { StyledScreen } from "../screen/StyledScreen.js"
import { replyLimits } from "./limits.js"

/** What stands out on a screen, by styles that were read a moment later. A row that has changed since is passed over. */
export const highlightsOn = ({ text }: ScreenView, styled: StyledScreen): ReadonlyArray<Highlight> => {
  const rows = text.split("\n")
  const textNow = (row: number) => styled.rows[row]?.map((run) => run.text).join("")
  return highlightsOf(styled)
    .slice(0, replyLimits.highlights)
    .filter(({ row }) => textNow(row)?.trimEnd() === rows[row]?.trimEnd())
}

/** The highlights that a reply names: what a key has just given the focus, and then the others. */
export const withFocus = (
  focus: Highlight | undefined,
  highlights: ReadonlyArray<Highlight> = [],
): ReadonlyArray<Highlight> =>
  focus === undefined
    ? highlights
    : [focus, ...highlights.filter(({ row, text }) => row !== focus.row || text !== focus.text)].slice(
        0,
        replyLimits.highlights,
      )
