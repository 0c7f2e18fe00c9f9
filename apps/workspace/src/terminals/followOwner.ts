import type { Owner } from "@ptyard/core"
import type { Turns } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { Broadcast } from "./Broadcast.js"

/**
 * Shows viewers what the host does with the owner directly, and the sessions that it had already. Each change waits
 * for its terminal's turn, so that a start by the workspace itself is announced once, with its command.
 */
export const followOwner = (
  owner: Owner,
  broadcast: Broadcast,
  turns: Turns,
): Effect.Effect<void, never, Scope.Scope> =>
  Effect.gen(function* () {
    const scope = yield* Effect.scope
    const notice = (name: string) => Effect.forkIn(turns.takeFor(name, broadcast.notice(name)), scope)
    const follow = Effect.gen(function* () {
      const events = yield* owner.events
      for (const { id } of yield* owner.list) yield* notice(id)
      yield* Stream.runForEach(events, ({ info }) => notice(info.id))
    })
    // It fails only by falling behind the events, and the list makes up for those.
    yield* follow.pipe(Effect.scoped, Effect.eventually, Effect.interruptible, Effect.forkIn(scope))
  })
