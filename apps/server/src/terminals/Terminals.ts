import type { Owner, Session } from "@ptyard/core"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { Caller, localPrincipal } from "../access/Caller.js"
import { Tickets } from "../access/Tickets.js"
import { type ApiError, fromCore, refuse, unknownTerminal } from "../api/errors.js"
import type { Ticket } from "../api/schemas.js"
import { serverLimits } from "../limits.js"
import { type Closing, closings } from "../socket/Connection.js"
import { Connections, type Holder } from "./Connections.js"
import type { Launcher } from "./Launcher.js"
import { makeStarted, type Started, type StartedTerminal } from "./Started.js"

/** What all owners share, since its limits are the whole server's. */
export interface Shared {
  readonly tickets: Tickets
  readonly connections: Connections
  readonly started: Started
}

export const makeShared: Effect.Effect<Shared, never, Scope.Scope> = Effect.suspend(() => {
  const tickets = new Tickets()
  const started = makeStarted((id) => tickets.cancel((ticket) => ticket.id === id))
  return Effect.map(started, (started) => ({ tickets, connections: new Connections(), started }))
})

/** One principal's terminals in one project. A principal is a token's hash, or the local user. */
export class Terminals {
  constructor(
    readonly principal: string,
    readonly project: string,
    readonly owner: Owner,
    readonly shared: Shared,
    /** Absent where terminals can be watched and typed into, but not started. */
    readonly launcher?: Launcher,
  ) {}

  /** Those that the server started and has not yet forgotten, oldest first. */
  get started(): ReadonlyArray<StartedTerminal> {
    return [...this.shared.started.all.values()].filter(this.#isMine)
  }

  get(id: string): Effect.Effect<Session, ApiError> {
    return Effect.mapError(this.owner.get(id), () => unknownTerminal(id))
  }

  /** As `get`, and also finds one that has just ended. */
  getConnectable(id: string): Effect.Effect<Session, ApiError> {
    return Effect.catchAll(this.get(id), (error) => {
      const ended = this.started.find((terminal) => terminal.id === id)
      return ended === undefined ? Effect.fail(error) : Effect.succeed(ended.session)
    })
  }

  issueTicket(id: string): Effect.Effect<Ticket, ApiError> {
    return Effect.gen(this, function* () {
      const { principal, project } = this
      if (principal === localPrincipal)
        return yield* Effect.fail(refuse("forbidden", "The Unix socket gives no tickets. Connect without one."))
      yield* this.getConnectable(id)
      const ticket = this.shared.tickets.issue({ principal, project, id }, yield* Clock.currentTimeMillis)
      if (ticket !== undefined) return { ticket, expires_in: serverLimits.ticketSeconds }
      return yield* Effect.fail(refuse("busy", `${serverLimits.tickets} tickets are unused. Wait for one to expire.`))
    })
  }

  /**
   * Returns when its processes are gone. One that has already ended is forgotten too, though it is reported unknown.
   * Another program's session is only killed: that program has yet to read how it ended.
   */
  remove(id: string): Effect.Effect<void, ApiError> {
    return Effect.gen(this, function* () {
      const session = yield* this.getConnectable(id)
      if (this.launcher === undefined) return yield* Effect.mapError(session.kill, fromCore)
      const known = yield* Effect.exit(this.get(id))
      this.shared.connections.close((holder) => holder.id === id, closings.deleted)
      yield* this.shared.started.forget(id)
      yield* known
      yield* Effect.mapError(session.remove, fromCore)
    }).pipe(Effect.uninterruptible)
  }

  /** Cuts every client off, and leaves the sessions to their owner. */
  disconnect(why: Closing): Effect.Effect<void> {
    return Effect.suspend(() => {
      this.shared.tickets.cancel(this.#isMine)
      this.shared.connections.close(this.#isMine, why)
      return Effect.forEach(this.started, ({ id }) => this.shared.started.forget(id), { discard: true })
    })
  }

  readonly #isMine = ({ principal, project }: Holder): boolean =>
    principal === this.principal && project === this.project
}

/** The terminals that `admit` has let this request reach. A handler has no way to any others. */
export const callersTerminals = Caller as Effect.Effect<Terminals, never, Caller>
