import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { SessionNotFoundError, type TerminateError } from "../errors.js"
import { checkRestart, checkSize, checkSpawn } from "../launch/checks.js"
import { authorize, prepareLaunch } from "../launch/prepare.js"
import type { RestartOptions, SpawnFailure, SpawnOptions } from "../launch/SpawnOptions.js"
import { type Tap, tapBytes } from "../output/streams.js"
import { defaultTitle, describe } from "../session/describe.js"
import { Lifecycle } from "../session/Lifecycle.js"
import { makeSession } from "../session/makeSession.js"
import { endAll, endRun } from "../session/Run.js"
import type { Session } from "../session/Session.js"
import { defined } from "../validate.js"
import { OwnedSessions } from "./OwnedSessions.js"
import type { Owner } from "./Owner.js"
import type { Services } from "./Services.js"
import { type Claim, Slots } from "./Slots.js"

const notFound = (id: string): SessionNotFoundError =>
  new SessionNotFoundError({ id, message: `There is no session ${id}. List the sessions to see their ids.` })

/** The owners, and how a session comes to one. */
export class Registry {
  readonly #services: Services
  readonly #slots: Slots<Lifecycle>
  readonly #owners = new Map<string, OwnedSessions>()
  #closed = false

  constructor(services: Services) {
    this.#services = services
    this.#slots = new Slots(services)
  }

  get owners(): Array<string> {
    return [...this.#owners.values()].filter(({ sessions }) => sessions.size > 0).map(({ name }) => name)
  }

  get close(): Effect.Effect<void, TerminateError> {
    return Effect.suspend(() => {
      this.#closed = true
      return endAll([...this.#owners.values()].map((owned) => this.#closeOwner(owned, { detach: true })))
    }).pipe(Effect.uninterruptible)
  }

  forOwner(name: string): Owner {
    const owned = this.#owned(this.#services.ownership.ownerOf(name))
    return {
      name: owned.name,
      spawn: (options = {}) => this.#spawn(owned, options),
      get: (id) =>
        Effect.suspend(() => {
          const life = this.#slots.get(owned.name, id)
          const session = life && owned.sessions.get(life)
          return session === undefined ? notFound(id) : Effect.succeed(session)
        }),
      list: Effect.sync(() => [...owned.sessions.keys()].map((life) => life.info)),
      events: owned.events.subscribe,
      close: this.#closeOwner(owned, { detach: false }),
    }
  }

  /** Hands a session whose program has started to its owner. */
  enter(life: Lifecycle, earlyTap?: Tap<Uint8Array>): Session {
    const owned = this.#owned(life.owner)
    const restart: Session["restart"] = (options = {}) => this.#restart(owned, life, options)
    const session = makeSession(this.#services, life, { restart, remove: owned.remove(life) }, earlyTap)
    owned.enter(life, session)
    return session
  }

  #owned(name: string): OwnedSessions {
    const owned = this.#owners.get(name) ?? new OwnedSessions(this.#services, this.#slots, name)
    if (!this.#closed) this.#owners.set(name, owned)
    else {
      owned.starts.refuseNew()
      owned.events.end()
    }
    return owned
  }

  #closeOwner(owned: OwnedSessions, how: { readonly detach: boolean }): Effect.Effect<void, TerminateError> {
    const forget = () => void (this.#owners.get(owned.name) === owned && this.#owners.delete(owned.name))
    return Effect.uninterruptible(Effect.map(owned.close(how), forget))
  }

  #claim(
    owner: string,
    name: string | undefined,
    replaceFinished: boolean,
  ): Effect.Effect<Claim<Lifecycle>, SpawnFailure, Scope.Scope> {
    return Effect.acquireRelease(
      Effect.suspend(() => this.#slots.claim(owner, name, replaceFinished)),
      (claim) =>
        Effect.sync(() => {
          this.#slots.release(claim)
          if (claim.replaces !== undefined) this.#owners.get(claim.replaces.owner)?.trimFinished()
        }),
    )
  }

  #spawn(owned: OwnedSessions, options: SpawnOptions): Effect.Effect<Session, SpawnFailure> {
    const services = this.#services
    const { name: owner } = owned
    const prepare = Effect.gen(this, function* () {
      const { name, replaceFinished = false, title, description, banner, tap } = yield* checkSpawn(options)
      const size = yield* checkSize(options.size ?? services.rules.size, services.rules)
      const recipe = yield* authorize(services, owner, options)
      const claim = yield* this.#claim(owner, name, replaceFinished)
      const launch = yield* prepareLaunch(services, claim, recipe)
      const now = services.clock.unsafeCurrentTimeMillis()
      const described = describe({ owner, id: claim.id, title, description, size, createdAt: now }, launch, now)
      const life = yield* Effect.acquireRelease(Lifecycle.make(services, described), (made) =>
        made.isSupervised
          ? Effect.void
          : Effect.andThen(Effect.ignore(made.run ? endRun(made.run) : Effect.void), made.dispose),
      )
      const earlyTap = tap ? tapBytes(life.display.output) : undefined
      yield* life.start(described, launch, banner)
      return { claim, life, earlyTap }
    })
    return owned.starts.attempt(prepare, ({ claim, life, earlyTap }) => {
      if (claim.replaces !== undefined) this.#owners.get(claim.replaces.owner)?.evict(claim.replaces)
      this.#slots.release(claim)
      return this.enter(life, earlyTap)
    })
  }

  #restart(owned: OwnedSessions, life: Lifecycle, options: RestartOptions): ReturnType<Session["restart"]> {
    const services = this.#services
    const stillHere = Effect.suspend(() => (owned.sessions.has(life) ? Effect.void : notFound(life.id)))
    const restart = Effect.gen(this, function* () {
      const changes = defined(yield* checkRestart(options))
      yield* stillHere
      const { owner, info, recipe: old } = life.description
      const recipe = yield* authorize(services, owner, { ...old, ...(changes.command && { args: [] }), ...changes })
      const launch = yield* prepareLaunch(services, life, recipe)
      // Whatever can be found wrong is found before the old program is touched.
      yield* services.machine.resolveExecutable(recipe.command, { cwd: recipe.cwd, path: launch.spec.env.PATH })

      // A finished session may have given up its slot, or promised it to a spawn.
      const admit = Effect.andThen(stillHere, () => (life.isFinished ? this.#claim(owner, life.id, true) : Effect.void))
      const start = Effect.suspend(() => {
        const { title = info.title === defaultTitle(old) ? undefined : info.title, description = info.description } =
          changes
        const identity = { ...life.info, owner, title, description }
        return life.start(describe(identity, launch, services.clock.unsafeCurrentTimeMillis()), launch, changes.banner)
      })
      yield* life.replace<SpawnFailure | SessionNotFoundError>(admit, start)
    })
    return owned.starts.attempt(restart, () => undefined)
  }
}
