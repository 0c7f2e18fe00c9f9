import type { ScreenView, Session, WaitResult } from "@ptyard/core"
import {
  type Highlight,
  highlightsOn,
  notesOn,
  type Request,
  shownLines,
  textOf,
  withFocus,
} from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import { type Body, narrowScreenBody, outputReply, reminder } from "../reply/output.js"
import type { Room } from "../reply/Room.js"
import { defuse } from "../reply/text.js"
import { toolVoice } from "../reply/voice.js"
import type { ToolContext } from "../Tool.js"
import type { WaitPlan } from "./waitArguments.js"

export const highlightsIn = (session: Session, screen: ScreenView): Effect.Effect<ReadonlyArray<Highlight>> =>
  Effect.match(session.styledScreen, { onFailure: () => [], onSuccess: (styled) => highlightsOn(screen, styled) })

/** The new lines, or the screen of a full-screen program; with a filter, those that match. */
const bodyOf = (result: WaitResult, room: Room): Body => {
  const { screen, filtered, dropped } = result
  if (screen !== undefined && filtered === undefined) return narrowScreenBody(screen, room)
  const lines = shownLines(result, toolVoice, room.lines).map(textOf)
  return screen === undefined ? { lines, dropped } : { lines, cursor: screen.cursor }
}

/** The reply of a call that waited. */
export const waitReply = (
  session: Session,
  result: WaitResult,
  { options, hasCondition, isCutShort, onlyWaits }: WaitPlan & Pick<Request, "onlyWaits">,
  { room, passwordHint, maxWaitMs }: ToolContext,
): Effect.Effect<string> =>
  Effect.gen(function* () {
    const highlights = withFocus(result.focus, result.screen && (yield* highlightsIn(session, result.screen)))
    const again = `call pty_wait again with the same condition. A wait lasts at most ${maxWaitMs / 1_000} s in this host`
    const voice = isCutShort ? { ...toolVoice, waitOn: again } : toolVoice
    const notes = notesOn(result, { wait: options, hasCondition, onlyWaits }, voice)
    const output = outputReply(result, { ...bodyOf(result, room), highlights }, passwordHint)
    return notes.length === 0 ? output : `${output}\n${reminder(defuse(`${notes.join(". ")}.`))}`
  })
