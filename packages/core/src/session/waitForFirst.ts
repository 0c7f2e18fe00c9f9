import * as Effect from "effect/Effect"
import { Race } from "../dialogue/Wait.js"
import type { WaitFailure, WaitOptions } from "../dialogue/WaitOptions.js"
import type { WaitResult } from "../dialogue/WaitResult.js"
import { invalid } from "../validate.js"
import type { Session } from "./Session.js"

/** For handles whose sessions are in another process, where the race must be run: how to have it run there. */
export const racesElsewhere = new WeakMap<
  object,
  (sessions: ReadonlyArray<Session>, options: WaitOptions) => Effect.Effect<WaitResult, unknown>
>()

/** Waits on several sessions, and gives the first whose wait ends, with its result. The others keep their output. */
export const waitForFirst = <Waiter extends Pick<Session, "wait">>(
  sessions: ReadonlyArray<Waiter>,
  options: WaitOptions = {},
): Effect.Effect<WaitResult & { readonly session: Waiter }, WaitFailure> =>
  Effect.suspend(() => {
    if (!Array.isArray(sessions) || sessions.length === 0)
      return invalid("sessions", "must be a list of at least one session")
    const race = racesElsewhere.get(sessions[0])
    if (race !== undefined && sessions.every((session) => racesElsewhere.get(session) === race))
      return Effect.map(race(sessions, options) as Effect.Effect<WaitResult, WaitFailure>, (result) => ({
        ...result,
        session: sessions.find(({ id }) => id === result.info.id),
      }))
    let finishers = 0
    const waits = [...new Set<Waiter>(sessions)].map((session) =>
      Effect.exit(Effect.interruptible(Effect.map(session.wait(options), (result) => ({ ...result, session })))),
    )
    return Effect.flatten(Effect.provideService(Effect.raceAll(waits), Race, { win: () => finishers++ === 0 }))
  })
