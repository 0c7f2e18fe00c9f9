import { PictureError, type StyledScreen } from "@ptyard/core"
import type { Cast } from "./Cast.js"
import { htmlOf } from "./html.js"
import { ReelMaker } from "./ReelMaker.js"
import { addFrames } from "./replay.js"
import type { Step } from "./Show.js"

/** A step, with the screen as it ended. */
export interface TraceStep extends Omit<Step, "frame"> {
  readonly screen?: StyledScreen | undefined
}

/** A failed test. Times are in milliseconds from its start. */
export interface Trace {
  readonly title: string
  readonly file: string
  readonly error: string
  readonly steps: ReadonlyArray<TraceStep>
  readonly programs: ReadonlyArray<{ readonly title: string; readonly cast: Cast | undefined }>
  /** Takes out of a screen what must not be shown. */
  readonly censor: (screen: StyledScreen) => StyledScreen
}

/** The page on which a test's steps can be chosen, and its programs played. */
export const tracePage = ({ title, file, error, steps, programs, censor }: Trace): string => {
  const makers = programs.map(({ title, cast }) => {
    const maker = new ReelMaker(title)
    try {
      if (cast !== undefined) for (const _ of addFrames(cast, maker, censor));
    } catch (error) {
      // A film that is too large stops there. Each step still has its own screen.
      if (!(error instanceof PictureError)) throw error
    }
    return maker
  })
  const shown = steps.map(({ screen, ...step }): Step => {
    const maker = makers[step.reel ?? -1]
    const frame = screen && maker?.frameOf(censor(screen), step.end)
    if (frame !== undefined) maker?.frames.push(frame)
    return { ...step, frame }
  })
  for (const { frames } of makers) frames.sort((one, other) => one.at - other.at)
  return htmlOf({ title, reels: makers.map(({ reel }) => reel), test: { file, error, steps: shown } })
}
