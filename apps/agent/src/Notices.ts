import { isFinished, type Session, type SessionInfo } from "@ptyard/core"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Schedule from "effect/Schedule"
import * as Scope from "effect/Scope"
import { followMatches, type Sought } from "./followMatches.js"
import { exitNotice } from "./reply/exited.js"
import { type Matches, matchNotice, together } from "./reply/matched.js"

/** Puts a notice in front of the model. Throw or reject if it was not delivered. */
export type Notify = (notice: string) => unknown

const retries = Schedule.intersect(Schedule.exponential("100 millis"), Schedule.recurs(3))
const deliveryTime = "30 seconds"

/** Which notices of a session its owner wants. */
export interface Wanted {
  readonly exit: boolean
  readonly lines: Sought | undefined
}

interface Notice {
  readonly text: string
  /** What the text of a notice of matches was made from. */
  readonly of?: { readonly session: Session; readonly info: SessionInfo; readonly matches: Matches }
}

/** One owner's notices: those still to come, and those that wait for a reply to travel with. */
export class Notices {
  readonly #scope = Effect.runSync(Scope.make())
  /** Each `written` completes when its session's last notice has been written. */
  readonly #watched = new Map<Session, { readonly exit: boolean; readonly written: Deferred.Deferred<void> }>()
  readonly #undelivered: Array<Notice> = []

  /** Gives a session's notices, that of its exit last. With `attach`, each goes with the next reply whatever `notify` does. */
  watch(session: Session, { exit, lines }: Wanted, notify: Notify | undefined, attach: boolean): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      const written = yield* Deferred.make<void>()
      this.#watched.set(session, { exit, written })
      const post = (notice: Notice) => this.#post(notice, notify, attach)
      const tell = (matches: Matches) =>
        Effect.flatMap(session.info, (info) =>
          post({ text: matchNotice(info, matches), of: { session, info, matches } }),
        )
      yield* Effect.gen(function* () {
        if (lines !== undefined) yield* Effect.ignore(followMatches(session, lines, tell))
        if (exit) yield* post({ text: yield* Effect.andThen(Effect.ignore(session.exit), exitNotice(session)) })
      }).pipe(
        Effect.ensuring(Effect.suspend(() => this.#release(session, written))),
        Effect.interruptible,
        Effect.forkIn(this.#scope),
      )
    })
  }

  #post(notice: Notice, notify: Notify | undefined, attach: boolean): Effect.Effect<unknown> {
    if (attach) this.#keep(notice)
    return Effect.tryPromise(async () => notify?.(notice.text)).pipe(
      Effect.retry(retries),
      Effect.timeout(deliveryTime),
      Effect.catchAll(() => Effect.sync(() => attach || this.#keep(notice))),
      Effect.forkIn(this.#scope),
    )
  }

  /** A session's matches wait as one notice, however long its owner makes no call. */
  #keep(notice: Notice): void {
    const index = this.#undelivered.findIndex(({ of }) => of !== undefined && of.session === notice.of?.session)
    const [older, newer] = [this.#undelivered[index]?.of, notice.of]
    if (older === undefined || newer === undefined) this.#undelivered.push(notice)
    else {
      const matches = together(older.matches, newer.matches)
      this.#undelivered[index] = { text: matchNotice(newer.info, matches), of: { ...newer, matches } }
    }
  }

  #release(session: Session, written: Deferred.Deferred<void>): Effect.Effect<unknown> {
    this.#watched.delete(session)
    return Deferred.succeed(written, undefined)
  }

  /** Whether a notice of its exit is to come. */
  isWatched(session: Session): boolean {
    return this.#watched.get(session)?.exit ?? false
  }

  /** Returns once every watched session that has finished has its notice written. */
  readonly settle: Effect.Effect<void> = Effect.suspend(() =>
    Effect.forEach(
      [...this.#watched],
      ([session, { written }]) => Effect.flatMap(session.info, (info) => (isFinished(info) ? written : Effect.void)),
      { discard: true },
    ),
  )

  /** The oldest undelivered notices that fit in `room` bytes. The others wait for the next reply. */
  take(room: number): Array<string> {
    let used = 0
    const tooMany = this.#undelivered.findIndex(({ text }) => {
      used += Buffer.byteLength(text) + 1
      return used > room
    })
    return this.#undelivered.splice(0, tooMany < 0 ? this.#undelivered.length : tooMany).map(({ text }) => text)
  }

  /** No notice is sent after this. */
  readonly close: Effect.Effect<void> = Scope.close(this.#scope, Exit.void).pipe(
    // A watcher that is stopped before its first step runs no finalizer.
    Effect.andThen(() =>
      Effect.forEach([...this.#watched], ([session, { written }]) => this.#release(session, written), {
        discard: true,
      }),
    ),
  )
}
