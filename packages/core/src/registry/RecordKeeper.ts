import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import type { Life } from "../session/Life.js"
import type { Recorded, RecordedFacts, SessionRecord } from "../session/Records.js"

/** A crash may cost the last second of lines, and on a busy machine the write needs much of that second. */
const saveMs = 400

const stateOf = ({ info: { status, exitCode, signal, timedOut } }: Life): RecordedFacts["state"] => {
  if (status === "exited" || status === "killed") return { exitCode, signal, killed: status === "killed", timedOut }
  return status === "lost" ? status : "running"
}

/** Keeps one session's record up to date, and deletes it with the session. A silent session costs no timer. */
export class RecordKeeper {
  readonly #life: Life
  readonly #record: SessionRecord
  readonly #inTurn = Effect.unsafeMakeSemaphore(1).withPermits(1)
  #isStale = false
  #isClosed = false
  /** Set when the registry begins to close. A program that is ended for that reason was lost, and not killed. */
  #stateAtClose: RecordedFacts["state"] | undefined

  private constructor(life: Life, record: SessionRecord) {
    this.#life = life
    this.#record = record
  }

  static open(life: Life, record: SessionRecord): Effect.Effect<RecordKeeper> {
    const keeper = new RecordKeeper(life, record)
    life.terminal.output.listeners.add({ onText: () => keeper.#saveSoon() })
    return Effect.as(Scope.addFinalizer(life.scope, keeper.#close()), keeper)
  }

  get save(): Effect.Effect<void> {
    return Effect.suspend(() => {
      this.#isStale = true
      return this.#saveIfStale()
    })
  }

  /** The session has ended or restarted, or has a new title or size. */
  changed(): void {
    this.#isStale = true
    this.#life.services.fork(this.#saveIfStale())
  }

  /** The record is to outlast the session. */
  keepForNextHost(): void {
    this.#stateAtClose ??= stateOf(this.#life)
  }

  #saveSoon(): void {
    if (this.#isStale || this.#isClosed) return
    this.#isStale = true
    const { services, scope } = this.#life
    services.fork(Effect.asVoid(Effect.forkIn(Effect.delay(this.#saveIfStale(), saveMs), scope)))
  }

  /** Changes that come while one save is under way share the next. */
  #saveIfStale(): Effect.Effect<void> {
    const write = Effect.suspend(() => (this.#isStale && !this.#isClosed ? this.#write() : Effect.void))
    return this.#inTurn(Effect.uninterruptible(write))
  }

  #write(): Effect.Effect<void> {
    this.#isStale = false
    if (this.#life.terminal.display.screen?.isCaughtUp === false) this.#saveSoon()
    return this.#record.save(this.#recorded())
  }

  #close(): Effect.Effect<void> {
    return Effect.suspend(() => {
      this.#isClosed = true
      if (this.#stateAtClose === undefined) return this.#record.remove
      return this.#isStale ? this.#write() : Effect.void
    }).pipe(this.#inTurn)
  }

  #recorded(): Recorded {
    const life = this.#life
    const { startedAt, restarts, withheld, recipe: whole } = life.program
    const { env, baseEnvironment: _, ...recipe } = whole
    const variables = withheld ?? Object.keys(env)
    const state = this.#stateAtClose ?? stateOf(life)
    const { settled = 0, lines = [] } = life.terminal.display.screen?.lines() ?? {}
    return {
      facts: { version: 1, ...life.identity, recipe, variables, startedAt, restarts, state },
      screen: { offset: settled, lines },
      commands: life.terminal.dialogue.shell.log.stored,
    }
  }
}
