import type { Session } from "@ptyard/core"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { ToolError } from "./ToolError.js"

/** Calls may come at once, so a wait that types is left half a second to do so. A pause of the host's is one tick. */
const timeToType = Effect.repeatN(Effect.sleep(50), 9)

interface Pending {
  readonly replaced: Deferred.Deferred<void>
  readonly over: Deferred.Deferred<void>
}

/**
 * One wait for each session, for a host that drops a call without saying so. The wait that it dropped would use up
 * output that nobody sees. An interrupted wait uses up none, so the next one shows it.
 */
export class LatestWaits {
  readonly #pending = new WeakMap<Session, Pending>()

  /** Ends the session's older wait, then runs this one until it ends or is replaced in its turn. */
  run<A, E>(session: Session, wait: Effect.Effect<A, E>, types: boolean): Effect.Effect<A, E | ToolError> {
    const message = `A newer call waits on this session, and shows this one's output.${types ? " Input that the program had not yet taken was dropped." : ""}`
    return Effect.acquireUseRelease(
      Effect.map(Effect.all({ replaced: Deferred.make<void>(), over: Deferred.make<void>() }), (mine) => {
        const older = this.#pending.get(session)
        this.#pending.set(session, mine)
        return { mine, older }
      }),
      ({ mine, older }) =>
        Effect.gen(function* () {
          if (older !== undefined) yield* Effect.andThen(Deferred.succeed(older.replaced, undefined), older.over)
          const replaced = Effect.andThen(types ? timeToType : Effect.void, mine.replaced)
          return yield* Effect.raceFirst(wait, Effect.andThen(replaced, new ToolError({ message })))
        }),
      ({ mine }) => Deferred.succeed(mine.over, undefined),
    )
  }
}
