import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import type { EventsOverflowError, SessionNotFoundError, TerminateError } from "../errors.js"
import type { SessionEvent, SessionInfo } from "../info/SessionInfo.js"
import type { SpawnFailure, SpawnOptions } from "../launch/SpawnOptions.js"
import type { Session } from "../session/Session.js"

/** One owner's sessions. To it, another owner's session does not exist. */
export interface Owner {
  readonly name: string
  /** Starts a program; with no command, the user's shell. A failed or interrupted spawn leaves nothing behind. */
  spawn(options?: SpawnOptions): Effect.Effect<Session, SpawnFailure>
  get(id: string): Effect.Effect<Session, SessionNotFoundError>
  /** Oldest first. */
  readonly list: Effect.Effect<ReadonlyArray<SessionInfo>>
  /**
   * Subscribes, for as long as the scope lasts, and gives every event from that moment on. The stream ends when
   * the owner closes. A slow listener delays no session; one that falls `limits.pendingEvents` behind fails.
   */
  readonly events: Effect.Effect<Stream.Stream<SessionEvent, EventsOverflowError>, never, Scope.Scope>
  /** Ends and removes its sessions and their survivors. This handle then spawns no more; `forOwner` gives a new one. */
  readonly close: Effect.Effect<void, TerminateError>
}
