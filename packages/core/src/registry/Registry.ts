import * as Effect from "effect/Effect"
import type { TerminateError } from "../errors.js"
import type { Life } from "../session/Life.js"
import { endAll } from "../session/Run.js"
import { FinishedSessions } from "./FinishedSessions.js"
import { OwnedSessions, type Shared } from "./OwnedSessions.js"
import type { Owner } from "./Owner.js"
import type { Services } from "./Services.js"
import { Slots } from "./Slots.js"
import { spawn } from "./spawn.js"

/** The owners, and the limits that they share. */
export class Registry {
  readonly #shared: Shared
  readonly #byName = new Map<string, OwnedSessions>()
  #closed = false

  constructor(services: Services) {
    const slots = new Slots<Life>(services.rules)
    const evict = (life: Life): void => this.#byName.get(life.owner)?.evict(life)
    this.#shared = { slots, evict, finished: new FinishedSessions(services, (life) => slots.isClaimed(life), evict) }
  }

  get owners(): Array<string> {
    return [...this.#byName.values()].filter(({ sessions }) => sessions.size > 0).map(({ name }) => name)
  }

  get close(): Effect.Effect<void, TerminateError> {
    return Effect.suspend(() => {
      this.#closed = true
      return endAll([...this.#byName.values()].map((owned) => this.#closeOwner(owned, { detach: true })))
    }).pipe(Effect.uninterruptible)
  }

  forOwner(services: Services, name: string): Owner {
    const owned = this.sessionsOf(services.ownership.ownerOf(name))
    return {
      name: owned.name,
      spawn: (options = {}) => spawn(services, owned, options),
      get: (id) => owned.find(String(id)),
      list: Effect.sync(() => [...owned.sessions.keys()].map((life) => life.info)),
      events: owned.events.subscribe,
      close: this.#closeOwner(owned, { detach: false }),
    }
  }

  sessionsOf(name: string): OwnedSessions {
    const owned = this.#byName.get(name) ?? new OwnedSessions(this.#shared, name)
    if (!this.#closed) this.#byName.set(name, owned)
    else {
      owned.starts.refuseNew()
      owned.events.end()
    }
    return owned
  }

  #closeOwner(owned: OwnedSessions, how: { readonly detach: boolean }): Effect.Effect<void, TerminateError> {
    const forget = () => void (this.#byName.get(owned.name) === owned && this.#byName.delete(owned.name))
    return Effect.uninterruptible(Effect.map(owned.close(how), forget))
  }
}
