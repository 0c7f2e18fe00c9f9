import type * as Core from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { type Abortable, call, iterate, run } from "./promises.js"
import { promisedSession, type Session, type SpawnOptions, withPermission } from "./Session.js"

/** One owner's sessions. To it, another owner's session does not exist. */
export interface Owner extends AsyncDisposable {
  readonly name: string
  /** Starts a program; with no command, the user's shell. A failed or aborted spawn leaves nothing behind. */
  spawn(options?: SpawnOptions): Promise<Session>
  get(id: string): Promise<Session>
  /** Oldest first. */
  list(): Promise<ReadonlyArray<Core.SessionInfo>>
  /** Every event from this call on, until the owner closes or the loop is left. */
  events(options?: Abortable): AsyncIterable<Core.SessionEvent>
  /** Ends and removes its sessions, and resolves when all that they started is gone. */
  close(): Promise<void>
}

export const promisedOwner = (owner: Core.Owner): Owner & Record<keyof Core.Owner, unknown> => ({
  name: owner.name,
  spawn: async (options = {}) =>
    promisedSession(await call<Core.SpawnOptions, Core.Session>(owner.spawn, withPermission(options))),
  get: async (id) => promisedSession(await run(owner.get(id))),
  list: () => run(owner.list),
  events: (options) => {
    // Subscribed now, not when the loop starts, so that no event slips by in between.
    const scope = Effect.runSync(Scope.make())
    const events = Effect.runSync(Scope.extend(owner.events, scope))
    const unsubscribe = Scope.close(scope, Exit.void)
    const signal = options?.signal
    // The loop may never start. One that has started must first hear of the abort, or it would end as if by itself.
    const onAbort = (): void => void Promise.resolve().then(() => run(unsubscribe))
    if (signal?.aborted) onAbort()
    signal?.addEventListener("abort", onAbort)
    Effect.runSync(
      Scope.addFinalizer(
        scope,
        Effect.sync(() => signal?.removeEventListener("abort", onAbort)),
      ),
    )
    return iterate(Stream.ensuring(events, unsubscribe), signal)
  },
  close: () => run(owner.close),
  [Symbol.asyncDispose]: () => run(owner.close),
})
