import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import type * as ptyard from "ptyard"
import type * as Core from "ptyard/core"
import { type Failure, fromCall, fromIterable, toCallback } from "./fromPromises.js"
import { type Session, type SpawnOptions, sessionOf } from "./Session.js"

/** One owner's sessions. To it, another owner's session does not exist. */
export interface Owner {
  readonly name: string
  /** Starts a program; with no command, the user's shell. A failed or interrupted spawn leaves nothing behind. */
  spawn(options?: SpawnOptions): Effect.Effect<Session, Failure<Core.SpawnFailure>>
  /** As `spawn`. Closing the scope ends all that the program started, and removes the session. */
  spawnScoped(options?: SpawnOptions): Effect.Effect<Session, Failure<Core.SpawnFailure>, Scope.Scope>
  get(id: string): Effect.Effect<Session, Failure<Core.SessionNotFoundError>>
  /** Oldest first. */
  readonly list: Effect.Effect<ReadonlyArray<Core.SessionInfo>>
  /** Subscribes for as long as the scope lasts, and gives every event from that moment on. */
  readonly events: Effect.Effect<
    Stream.Stream<Core.SessionEvent, Failure<Core.EventsOverflowError>>,
    never,
    Scope.Scope
  >
  /** Ends and removes its sessions, and completes when all that they started is gone. */
  readonly close: Effect.Effect<void, Failure<Core.TerminateError>>
}

const discard = async (session: ptyard.Session): Promise<void> => {
  await session.kill()
  await session.remove()
}

export const ownerOf = (promised: ptyard.Owner): Owner => {
  const spawn = (options: SpawnOptions = {}) =>
    Effect.flatMap(toCallback(options.permission), (permission) =>
      fromCall<ptyard.Session, Core.SpawnFailure>(
        (signal) => promised.spawn({ ...options, permission, signal }),
        discard,
      ),
    )
  return {
    name: promised.name,
    spawn: (options) => Effect.map(spawn(options), sessionOf),
    spawnScoped: (options) =>
      Effect.map(
        // The spawn may be waiting for a person's permission.
        Effect.acquireRelease(spawn(options), (session) => Effect.promise(() => discard(session)), {
          interruptible: true,
        }),
        sessionOf,
      ),
    get: (id) => fromCall<Session, Core.SessionNotFoundError>(() => promised.get(id).then(sessionOf)),
    list: fromCall(() => promised.list()),
    events: fromIterable<Core.SessionEvent, Core.EventsOverflowError>((signal) => promised.events({ signal })),
    close: fromCall<void, Core.TerminateError>(() => promised.close()),
  }
}
