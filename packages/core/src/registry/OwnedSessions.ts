import * as Effect from "effect/Effect"
import type { TerminateError } from "../errors.js"
import type { Lifecycle } from "../session/Lifecycle.js"
import { abandonRun, endAll, endRun, freeRun, type Run } from "../session/Run.js"
import type { Session } from "../session/Session.js"
import { Events } from "./Events.js"
import type { Services } from "./Services.js"
import type { Slots } from "./Slots.js"
import { Starts } from "./Starts.js"

/** One owner's sessions: how long they are kept, and how they and their survivors go. */
export class OwnedSessions {
  readonly name: string
  readonly events = new Events()
  readonly starts = new Starts()
  /** Oldest first. */
  readonly sessions = new Map<Lifecycle, Session>()
  readonly #services: Services
  readonly #slots: Slots<Lifecycle>
  /** In the order in which they finished. */
  readonly #finished = new Set<Lifecycle>()
  /** Removed sessions, for as long as they hold something: history, or a program's surviving child. */
  readonly #leftovers = new Set<Lifecycle>()

  constructor(services: Services, slots: Slots<Lifecycle>, name: string) {
    this.#services = services
    this.#slots = slots
    this.name = name
  }

  /** Takes in a session whose program has started. */
  enter(life: Lifecycle, session: Session): void {
    this.sessions.set(life, session)
    this.#slots.add(life)
    this.events.publish({ type: "created", info: life.info })
    life.onChange = (type) => {
      if (!this.sessions.has(life)) return
      this.events.publish({ type, info: life.info })
      if (type !== "exited") return
      this.#finished.delete(life)
      this.#finished.add(life)
      this.trimFinished()
    }
    life.supervise()
  }

  /** Removes the finished sessions that the rules do not keep, but for those that a start in progress counts on. */
  trimFinished(): void {
    const { finished } = this.#services.rules
    if (finished === "keep") return
    const candidates = [...this.#finished].filter((life) => life.isFinished && !this.#slots.isClaimed(life))
    for (const life of candidates.slice(
      0,
      Math.max(0, candidates.length - (finished === "remove" ? 0 : finished.keepLast)),
    ))
      this.evict(life)
  }

  /** Removes a finished session at once, and frees it in the background. */
  evict(life: Lifecycle): void {
    if (this.#forget(life)) this.#services.fork(this.#tidy(life))
  }

  remove(life: Lifecycle): Effect.Effect<void, TerminateError> {
    return Effect.uninterruptible(
      Effect.andThen(
        life.stop(() => this.#forget(life)),
        this.#tidy(life),
      ),
    )
  }

  /** Ends everything, or with `detach` leaves durable programs running. If something survives, it can be run again. */
  close({ detach }: { readonly detach: boolean }): Effect.Effect<void, TerminateError> {
    return Effect.gen(this, function* () {
      this.starts.refuseNew()
      yield* this.starts.cutShort
      const leave = (life: Lifecycle) =>
        detach && this.sessions.has(life) && life.run?.durable !== undefined
          ? this.#detach(life, life.run)
          : Effect.andThen(
              life.stop(() => this.#forget(life)),
              this.#end(life),
            )
      yield* Effect.ensuring(
        endAll([...this.sessions.keys(), ...this.#leftovers].map(leave)),
        Effect.sync(() => this.events.end()),
      )
    }).pipe(Effect.uninterruptible)
  }

  #forget(life: Lifecycle): boolean {
    if (!this.#drop(life)) return false
    this.#leftovers.add(life)
    this.events.publish({ type: "removed", info: life.info })
    return true
  }

  #drop(life: Lifecycle): boolean {
    this.#finished.delete(life)
    this.#slots.delete(life)
    return this.sessions.delete(life)
  }

  #detach(life: Lifecycle, run: Run): Effect.Effect<void> {
    this.#drop(life)
    return Effect.andThen(life.dispose, freeRun(run))
  }

  /** Frees a removed session unless a child of it lives on. Each removal also looks again at one that had one. */
  #tidy(removed: Lifecycle): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      yield* removed.dispose
      const [oldest = removed] = this.#leftovers
      for (const life of new Set([removed, oldest])) {
        const { run } = life
        // The next host would find a durable program again, so it cannot stay behind.
        const lingers = run !== undefined && run.durable === undefined && (yield* run.process.hasSurvivors)
        if (!lingers) yield* Effect.ignore(this.#end(life))
        else if (this.#leftovers.delete(life)) this.#leftovers.add(life)
      }
    })
  }

  #end(life: Lifecycle): Effect.Effect<void, TerminateError> {
    return Effect.gen(this, function* () {
      yield* life.dispose
      const { run } = life
      // No later try could reach a lost durable program. The next host finds it, or it expires.
      if (run?.durable !== undefined && life.lost !== undefined) yield* abandonRun(run)
      else if (run !== undefined) yield* endRun(run)
      this.#leftovers.delete(life)
    })
  }
}
