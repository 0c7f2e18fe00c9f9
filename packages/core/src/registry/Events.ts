import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { EventsOverflowError } from "../errors.js"
import type { SessionEvent } from "../info/SessionInfo.js"
import { limits } from "../limits.js"
import { Notifier } from "../Notifier.js"
import { batches } from "../output/streams.js"

interface Listener {
  readonly events: Array<SessionEvent>
  overflowed: boolean
}

const overflow = (): EventsOverflowError =>
  new EventsOverflowError({
    message: `This listener fell ${limits.pendingEvents} events behind. Subscribe again, and list the sessions.`,
  })

/** One owner's events. A `PubSub` would either make sessions wait for a slow listener, or drop its events unsaid. */
export class Events {
  readonly #listeners = new Set<Listener>()
  readonly #changes = new Notifier()
  #ended = false

  publish(event: SessionEvent): void {
    for (const listener of this.#listeners) {
      listener.overflowed ||= listener.events.length >= limits.pendingEvents
      if (!listener.overflowed) listener.events.push(event)
    }
    this.#changes.notify()
  }

  end(): void {
    this.#ended = true
    this.#changes.notify()
  }

  get subscribe(): Effect.Effect<Stream.Stream<SessionEvent, EventsOverflowError>, never, Scope.Scope> {
    return Effect.gen(this, function* () {
      const listener: Listener = { events: [], overflowed: false }
      yield* Effect.acquireRelease(
        Effect.sync(() => this.#listeners.add(listener)),
        () => Effect.sync(() => this.#listeners.delete(listener)),
      )
      const { events } = listener
      const ready = this.#changes.until(() => events.length > 0 || listener.overflowed || this.#ended)
      return Stream.concat(
        batches(Effect.succeed(Effect.map(ready, () => (events.length > 0 ? events.splice(0) : undefined)))),
        Stream.suspend(() => (listener.overflowed ? Stream.fail(overflow()) : Stream.empty)),
      )
    })
  }
}
