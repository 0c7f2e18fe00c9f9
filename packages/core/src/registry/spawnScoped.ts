import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { SpawnFailure, SpawnOptions } from "../launch/SpawnOptions.js"
import type { Session } from "../session/Session.js"
import type { Owner } from "./Owner.js"

/**
 * Starts a session that lasts as long as the scope. Closing that ends all that the program started, also after its
 * exit, and removes the session. If something cannot be ended, the `TerminateError` is the scope's defect.
 */
export const spawnScoped = (owner: Owner, options?: SpawnOptions): Effect.Effect<Session, SpawnFailure, Scope.Scope> =>
  // The spawn stays as interruptible as it was, since it may be waiting for a person's permission.
  Effect.uninterruptibleMask((restore) =>
    Effect.tap(restore(owner.spawn(options)), (session) =>
      Effect.addFinalizer(() => Effect.orDie(Effect.zipRight(session.kill, session.remove))),
    ),
  )
