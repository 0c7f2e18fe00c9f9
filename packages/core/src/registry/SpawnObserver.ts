import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { PendingSession } from "../launch/EnvironmentHook.js"
import type { Session } from "../session/Session.js"

/** Follows every session from before its start, as a recorder or an audit log must. */
export class SpawnObserver extends Context.Tag("ptyard/SpawnObserver")<
  SpawnObserver,
  {
    /**
     * Runs just before a spawn starts its program; if it fails, nothing starts. The function that it gives gets the
     * session before the caller does. The scope closes when the spawn fails or the session is removed.
     */
    observe(pending: PendingSession): Effect.Effect<(session: Session) => Effect.Effect<void>, unknown, Scope.Scope>
  }
>() {}
