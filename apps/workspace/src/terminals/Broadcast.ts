import { isFinished, type Owner, type Session, type SessionInfo } from "@ptyard/core"
import { Turns } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { commandStateOf, exitCodeOf } from "../commands/commandState.js"
import type { ProjectCommand } from "../commands/ProjectCommand.js"
import { exitBanner } from "./banners.js"
import type { TerminalInfo, WorkspaceEvent } from "./protocol.js"
import { Viewers } from "./Viewers.js"

/** One frame of a 60 Hz display. */
const gatherMs = 16

interface Followed {
  readonly session: Session
  command: ProjectCommand | undefined
  /** The end of the output that viewers have been sent. */
  sent: number
  /** Set once viewers have been sent its exit: `restarts` as it was then. */
  endedAfter?: number
  relay?: Fiber.Fiber<void>
}

/** Turns an owner's sessions into events. Each session is read once, so that every viewer sees the same. */
export class Broadcast {
  readonly viewers: Viewers = new Viewers()
  readonly #owner: Owner
  readonly #scope: Scope.Scope
  readonly #followed = new Map<string, Followed>()
  readonly #turns = new Turns()
  #lastList = "[]"

  constructor(owner: Owner, scope: Scope.Scope) {
    this.#owner = owner
    this.#scope = scope
  }

  get list(): Effect.Effect<ReadonlyArray<TerminalInfo>> {
    return Effect.map(this.#owner.list, (sessions) => sessions.map((info) => this.describe(info)))
  }

  describe(info: SessionInfo): TerminalInfo {
    const { id, title, cwd, size } = info
    const command = this.#followed.get(id)?.command
    const commandState = commandStateOf(info)
    return {
      id,
      title,
      cwd,
      ...size,
      running: !isFinished(info),
      exitCode: exitCodeOf(info),
      ...(command && { command }),
      ...(commandState && { commandState }),
    }
  }

  get publishList(): Effect.Effect<void> {
    return this.#publishList("always")
  }

  /** Also lets go of the sessions that the registry has dropped. */
  #publishList(when: "always" | "ifChanged"): Effect.Effect<void> {
    const publish = Effect.map(this.list, (terminals) => {
      for (const [name, { endedAfter }] of this.#followed)
        if (endedAfter !== undefined && !terminals.some(({ id }) => id === name)) this.#followed.delete(name)
      const json = JSON.stringify(terminals)
      if (when === "always" || json !== this.#lastList) this.viewers.publish({ type: "terminal_list", terminals })
      this.#lastList = json
    })
    return this.#turns.take(publish)
  }

  /** Returns once the viewers have all of a finished terminal: its output, its banner and its exit. */
  drain(name: string): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      const followed = this.#followed.get(name)
      if (followed?.relay !== undefined && isFinished(yield* followed.session.info)) yield* Fiber.await(followed.relay)
    })
  }

  /** Announces a session that has started or restarted, and relays its output. */
  follow(session: Session, command?: ProjectCommand): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      const known = this.#followed.get(session.id)
      if (known?.session === session && known.endedAfter === undefined) {
        known.command = command
        return yield* this.publishList
      }
      if (known?.relay !== undefined) yield* Fiber.await(known.relay)
      const followed: Followed = { session, command, sent: known?.session === session ? known.sent : 0 }
      this.#followed.set(session.id, followed)
      yield* this.publishList
      followed.relay = yield* Effect.forkIn(Effect.interruptible(this.#relay(followed)), this.#scope)
    })
  }

  /** Catches up with whatever has become of a session, whoever started or changed it. */
  notice(name: string): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      // The list must not tell of an exit before the last output has gone out.
      yield* this.drain(name)
      const session = Option.getOrUndefined(yield* Effect.option(this.#owner.get(name)))
      const { restarts = 0 } = session === undefined ? {} : yield* session.info
      const known = this.#followed.get(name)
      if (session !== undefined && (known?.session !== session || restarts > (known.endedAfter ?? Infinity)))
        yield* this.follow(session)
      else yield* this.#publishList("ifChanged")
    })
  }

  /** What a viewer who joins now has missed: the list, and each terminal's output and exit as far as they were sent. */
  snapshot(): Effect.Effect<ReadonlyArray<WorkspaceEvent>> {
    const replays = [...this.#followed.values()].map(({ session, sent, endedAfter }) =>
      Effect.gen(function* () {
        const { text, dropped } = yield* Effect.orDie(session.read())
        const data = text.slice(0, Math.max(0, sent - dropped))
        const events: Array<WorkspaceEvent> = data ? [{ type: "terminal_output", terminalId: session.id, data }] : []
        if (endedAfter !== undefined)
          events.push({ type: "terminal_exit", terminalId: session.id, exitCode: exitCodeOf(yield* session.info) })
        return events
      }),
    )
    return Effect.zipWith(this.list, Effect.all(replays), (terminals, events) => [
      { type: "terminal_list", terminals },
      ...events.flat(),
    ])
  }

  #relay(followed: Followed): Effect.Effect<void> {
    const { session } = followed
    const terminalId = session.id
    const send = ({ text, cursor }: { text: string; cursor: number }): void => {
      followed.sent = cursor
      if (text !== "") this.viewers.publish({ type: "terminal_output", terminalId, data: text })
    }
    return Effect.gen(this, function* () {
      // A loop, since a restart may follow hard on the end of the stream.
      while (followed.endedAfter === undefined) {
        const output = session.stream({ cursor: followed.sent, gather: { ms: gatherMs } })
        yield* Stream.runForEach(output, (piece) => Effect.sync(() => send(piece)))
        const info = yield* session.info
        if (!isFinished(info)) continue
        yield* Effect.ignore(session.annotate(exitBanner(exitCodeOf(info))))
        send(yield* session.read({ cursor: followed.sent }))
        const { restarts = 0 } = yield* session.info
        if (restarts === (info.restarts ?? 0)) followed.endedAfter = restarts
        this.viewers.publish({ type: "terminal_exit", terminalId, exitCode: exitCodeOf(info) })
      }
      yield* this.publishList
    }).pipe(Effect.orDie)
  }
}
