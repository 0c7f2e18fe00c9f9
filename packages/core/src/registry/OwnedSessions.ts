import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type CapacityError, NameTakenError, SessionNotFoundError, type TerminateError } from "../errors.js"
import { differences, type Recipe } from "../launch/Recipe.js"
import type { RestartOptions } from "../launch/SpawnOptions.js"
import type { Tap } from "../output/streams.js"
import type { Life } from "../session/Life.js"
import { makeSession } from "../session/makeSession.js"
import { endAll, type Run } from "../session/Run.js"
import type { Session } from "../session/Session.js"
import type { State } from "../session/state.js"
import { orLog } from "../telemetry.js"
import { Events } from "./Events.js"
import type { FinishedSessions } from "./FinishedSessions.js"
import type { RecordKeeper } from "./RecordKeeper.js"
import type { Services } from "./Services.js"
import type { Claim, Slots } from "./Slots.js"
import { Starts } from "./Starts.js"

/** What the owners of one registry share. */
export interface Shared {
  readonly slots: Slots<Life>
  readonly finished: FinishedSessions
  /** Removes a finished session, whoever owns it. */
  evict(life: Life): void
}

/** What a session may bring with it into the registry. */
interface Belongings {
  readonly earlyTap?: Tap<Uint8Array> | undefined
  readonly state?: State
  readonly keeper?: RecordKeeper | undefined
}

/** One owner's sessions: how they come in, and how they and their survivors go. */
export class OwnedSessions {
  readonly name: string
  readonly events = new Events()
  readonly starts = new Starts()
  /** Oldest first. */
  readonly sessions = new Map<Life, Session>()
  readonly #shared: Shared
  /** Removed sessions, for as long as they hold something: history, or a program's surviving child. */
  readonly #leftovers = new Set<Life>()
  readonly #keepers = new WeakMap<Life, RecordKeeper>()

  constructor(shared: Shared, name: string) {
    this.#shared = shared
    this.name = name
  }

  /** A session by its id, or this very one if it is still here. */
  find(wanted: string | Life): Effect.Effect<Session, SessionNotFoundError> {
    return Effect.suspend(() => {
      const [id, life] =
        typeof wanted === "object" ? [wanted.id, wanted] : [wanted, this.#shared.slots.get(this.name, wanted)]
      const session = life && this.sessions.get(life)
      if (session !== undefined) return Effect.succeed(session)
      return new SessionNotFoundError({ id, message: `There is no session ${id}. List the sessions to see their ids.` })
    })
  }

  /** Holds a slot and an id for a start, until the scope closes. */
  claim(
    { capacity }: Services,
    name: string | undefined,
    replaceFinished: boolean,
  ): Effect.Effect<Claim<Life>, CapacityError | NameTakenError, Scope.Scope> {
    const { slots, finished } = this.#shared
    return Effect.acquireRelease(
      Effect.suspend(() => slots.claim(capacity, this.name, name, replaceFinished)),
      (claim) =>
        Effect.sync(() => {
          slots.release(claim)
          if (claim.replaces !== undefined) finished.trim()
        }),
    )
  }

  /** Says how a running session of the name differs from what a spawn wanted, so that its caller can choose to use it. */
  explain(taken: NameTakenError, wanted: Recipe): NameTakenError {
    const { id, message } = taken
    const life = this.#shared.slots.get(this.name, id)
    if (life?.info.status !== "running") return taken
    return new NameTakenError({ id, message, differs: differences(life.program.recipe, wanted) })
  }

  /** Frees a claimed slot for the session that has now started. */
  redeem(claim: Claim<Life>): void {
    if (claim.replaces !== undefined) this.#shared.evict(claim.replaces)
    this.#shared.slots.release(claim)
  }

  /** Takes in a session whose program has started, and gives its handle. */
  enter(
    life: Life,
    restart: (options: RestartOptions) => ReturnType<Session["restart"]>,
    { earlyTap, state, keeper }: Belongings,
  ): Session {
    const session = makeSession(
      life,
      { restart: (options = {}) => restart(options), remove: this.#remove(life) },
      earlyTap,
    )
    this.sessions.set(life, session)
    this.#shared.slots.add(life)
    if (keeper !== undefined) this.#keepers.set(life, keeper)
    life.supervise(state)
    this.events.publish({ type: "created", info: life.info })
    life.onChange = (type) => {
      if (!this.sessions.has(life)) return
      this.events.publish({ type, info: life.info })
      keeper?.changed()
      if (type === "exited") this.#shared.finished.add(life)
    }
    // A session from a record is finished as it comes in. A lost one is spared the limit on finished sessions: a crash
    // loses all that were running at once, and the limit would drop most of them.
    if (life.isFinished && life.lost === undefined) this.#shared.finished.add(life)
    return session
  }

  /** Removes a finished session at once, and frees it in the background. */
  evict(life: Life): void {
    if (this.#forget(life)) life.services.fork(this.#tidy(life))
  }

  #remove(life: Life): Effect.Effect<void, TerminateError> {
    return Effect.uninterruptible(
      Effect.andThen(
        life.stop(() => this.#forget(life)),
        this.#tidy(life),
      ),
    )
  }

  /** Ends everything, or with `detach` leaves durable programs and records. If something survives, it can be run again. */
  close({ detach }: { readonly detach: boolean }): Effect.Effect<void, TerminateError> {
    return Effect.gen(this, function* () {
      this.starts.refuseNew()
      if (detach) for (const life of this.sessions.keys()) this.#keepers.get(life)?.keepForNextHost()
      yield* this.starts.cutShort
      const leave = (life: Life) =>
        detach && this.sessions.has(life) && life.run?.durable !== undefined
          ? this.#detach(life, life.run)
          : Effect.andThen(
              life.stop(() => this.#forget(life)),
              this.#end(life),
            )
      const lives = [...this.sessions.keys(), ...this.#leftovers]
      yield* Effect.ensuring(
        endAll(lives.map(leave)),
        Effect.sync(() => {
          for (const { terminal } of lives) terminal.display.screen?.dropBacklog()
          this.events.end()
        }),
      )
    }).pipe(Effect.uninterruptible)
  }

  #forget(life: Life): boolean {
    if (!this.#drop(life)) return false
    this.#leftovers.add(life)
    this.events.publish({ type: "removed", info: life.info })
    return true
  }

  #drop(life: Life): boolean {
    this.#shared.finished.delete(life)
    this.#shared.slots.delete(life)
    return this.sessions.delete(life)
  }

  #detach(life: Life, run: Run): Effect.Effect<void> {
    this.#drop(life)
    return Effect.andThen(life.dispose, run.free)
  }

  /** Frees a removed session unless a child of it lives on. Each removal also looks again at one that had one. */
  #tidy(removed: Life): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      yield* removed.dispose
      const [oldest = removed] = this.#leftovers
      for (const life of new Set([removed, oldest])) {
        const { run } = life
        // The next host would find a durable program again, so it cannot stay behind.
        const lingers = run !== undefined && run.durable === undefined && (yield* run.process.hasSurvivors)
        if (!lingers) yield* orLog(`Something of session ${life.id} is left`)(this.#end(life))
        else if (this.#leftovers.delete(life)) this.#leftovers.add(life)
      }
    })
  }

  #end(life: Life): Effect.Effect<void, TerminateError> {
    return Effect.gen(this, function* () {
      yield* life.dispose
      const { run } = life
      // No later try could reach a lost durable program. The next host finds it, or it expires.
      if (run?.durable !== undefined && life.lost !== undefined) yield* run.abandon
      else if (run !== undefined) yield* run.end
      this.#leftovers.delete(life)
    })
  }
}
