import type { Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as FiberMap from "effect/FiberMap"
import type * as Scope from "effect/Scope"
import type { Admission } from "../access/Tickets.js"
import { serverLimits } from "../limits.js"

/** A terminal that the server started, and the project's command that it runs, if any. */
export interface StartedTerminal extends Admission {
  readonly session: Session
  readonly commandName: string | null
}

/**
 * The server's terminals, from their start until a while after their exit. The registry drops a session as it
 * exits, which for a quick program is before its client has had time to connect.
 */
export interface Started {
  readonly all: ReadonlyMap<string, StartedTerminal>
  add(terminal: StartedTerminal): Effect.Effect<void>
  forget(id: string): Effect.Effect<void>
}

export const makeStarted = (onForget: (id: string) => void): Effect.Effect<Started, never, Scope.Scope> =>
  Effect.gen(function* () {
    const all = new Map<string, StartedTerminal>()
    const ended = new Set<string>()
    const lifetimes = yield* FiberMap.make<string>()

    const drop = (id: string): void => {
      all.delete(id)
      ended.delete(id)
      onForget(id)
    }
    const forget = (id: string) =>
      Effect.suspend(() => {
        drop(id)
        return FiberMap.remove(lifetimes, id)
      })
    const lifetime = ({ id, session }: StartedTerminal) =>
      Effect.gen(function* () {
        yield* Effect.ignore(session.exit)
        const [oldest] = ended.add(id)
        if (oldest !== undefined && ended.size > serverLimits.endedTerminals) yield* forget(oldest)
        yield* Effect.sleep(serverLimits.endedSeconds * 1_000)
        drop(id)
      }).pipe(Effect.interruptible)

    const add = (terminal: StartedTerminal) =>
      Effect.suspend(() => {
        all.set(terminal.id, terminal)
        ended.delete(terminal.id)
        return Effect.asVoid(FiberMap.run(lifetimes, terminal.id, lifetime(terminal)))
      })
    return { all, add, forget }
  })
