import { fullRoom, highlightsOn, type Voice, waitBody } from "@ptyard/agent/internal"
import type { Pattern, ScreenView, Session, WaitResult } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type { Shown } from "../named/print.js"

/** No line of a terminal holds one, so it can mark a note among them. */
const noteMark = "\0"

const voiceFor = (name: string): Voice => ({
  note: (text) => noteMark + text,
  guard: (lines) => lines,
  readOn: () => `use ptyard read ${name}, or --whole`,
  searchOn: `use ptyard read ${name} --pattern`,
  cutNote: `[ptyard read ${name} shows cut lines in full]`,
})

const whole = ({ lines, omitted, info }: WaitResult): ReadonlyArray<Shown> =>
  lines.flatMap(({ number, text }, index) => {
    const before = lines[index - 1]?.number ?? number - 1
    const gap = { note: `[lines ${before + 1}-${number - 1} omitted: use ptyard read ${info.id}]` }
    return omitted > 0 && number > before + 1 ? [gap, text.trimEnd()] : [text.trimEnd()]
  })

/** Plain text does not show which button or entry has the focus, so a note does. */
const screenRows = (session: Session, screen: ScreenView): Effect.Effect<ReadonlyArray<Shown>> =>
  Effect.map(highlightsOn(session, screen), (highlights) => [
    ...(screen.text === "" ? [] : screen.text.split("\n")),
    ...highlights.map(({ row, text }) => ({ note: `[highlighted on row ${row + 1}: ${text}]` })),
  ])

/** How much of the output a command asks for. */
export interface Shape {
  readonly isWhole: boolean
  readonly filter: Pattern | undefined
}

/** What a command prints after a wait: a full-screen program's screen, or the new lines, cut as an agent's reply is. */
export const shownAfter = (
  session: Session,
  result: WaitResult,
  { isWhole, filter }: Shape,
): Effect.Effect<ReadonlyArray<Shown>> => {
  const { screen, dropped } = result
  if (screen !== undefined && filter === undefined) return screenRows(session, screen)
  const gone = dropped > 0 ? [{ note: `[${dropped} earlier lines are no longer kept]` }] : []
  if (isWhole) return Effect.succeed([...gone, ...whole(result)])
  return Effect.map(waitBody(session, result, { ...fullRoom, voice: voiceFor(session.id) }, filter), ({ lines }) => [
    ...gone,
    ...lines.map((line) => (line.startsWith(noteMark) ? { note: line.slice(1) } : line)),
  ])
}
