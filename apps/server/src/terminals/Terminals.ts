import { isFinished, type Owner, type Session, type SessionInfo } from "@ptyard/core"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as PubSub from "effect/PubSub"
import { Caller, localPrincipal } from "../access/Caller.js"
import { Tickets } from "../access/Tickets.js"
import { type ApiError, fromCore, refuse, unknownTerminal } from "../api/errors.js"
import type { Ticket } from "../api/schemas.js"
import { serverLimits } from "../limits.js"
import { type Closing, closings } from "../socket/Connection.js"
import { Writers } from "../socket/Writers.js"
import { Connections, type Holder } from "./Connections.js"
import { labelOf, labelTag } from "./info.js"
import type { Launcher } from "./Launcher.js"

/** What opencode's clients take for granted, though the registry may do more. */
export interface Conventions {
  /** A terminal is deleted as it exits. */
  readonly hidesEnded: boolean
  /** A client that takes the replay answers the terminal's queries, so a screen must not while one is there. */
  readonly clientsAnswer: boolean
}

/** What all owners share, since its limits are the whole server's. */
export class Shared {
  readonly tickets = new Tickets()
  readonly connections = new Connections()
  readonly writers = new Writers()
  /** The project, at each save of its commands. */
  readonly commandSaves: PubSub.PubSub<string> = Effect.runSync(PubSub.sliding(serverLimits.connections))

  constructor(readonly conventions: Conventions = { hidesEnded: false, clientsAnswer: false }) {}
}

/** One principal's terminals in one project. A principal is a token's hash, the local user, or a host's user. */
export class Terminals {
  constructor(
    readonly principal: string,
    readonly project: string,
    readonly owner: Owner,
    readonly shared: Shared,
    /** Absent where terminals can be watched and typed into, but not started. */
    readonly launcher?: Launcher,
  ) {}

  /** Whether opencode's routes know of it. */
  readonly isListed = (info: SessionInfo): boolean => !(this.shared.conventions.hidesEnded && isFinished(info))

  /** The owner may be another process's, which can be gone. */
  get list(): Effect.Effect<ReadonlyArray<SessionInfo>, ApiError> {
    return Effect.mapError(this.owner.list, ({ message }: Error) => refuse("unavailable", message))
  }

  get(id: string): Effect.Effect<Session, ApiError> {
    return Effect.tap(this.getConnectable(id), (session) =>
      Effect.filterOrFail(session.info, this.isListed, () => unknownTerminal(id)),
    )
  }

  /** As `get`, and also finds one that has just ended. */
  getConnectable(id: string): Effect.Effect<Session, ApiError> {
    return Effect.mapError(this.owner.get(id), () => unknownTerminal(id))
  }

  /** The title of another program's session stays: `ptyard list` shows a terminal's command there. */
  rename(session: Session, title: string): Effect.Effect<void, ApiError> {
    return Effect.gen(this, function* () {
      if (this.launcher !== undefined) yield* session.setTitle(title)
      if (labelOf(yield* session.info) !== title) yield* session.addTags({ [labelTag]: title })
    }).pipe(Effect.mapError(fromCore))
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
      const isOfIt = (holder: Holder): boolean => this.#isMine(holder) && holder.id === id
      this.shared.connections.close(isOfIt, closings.deleted)
      this.shared.tickets.cancel(isOfIt)
      yield* Effect.mapError(session.remove, fromCore)
      yield* known
    }).pipe(Effect.uninterruptible)
  }

  /** Cuts every client off, and leaves the sessions to their owner. */
  disconnect(why: Closing): void {
    this.shared.tickets.cancel(this.#isMine)
    this.shared.connections.close(this.#isMine, why)
  }

  readonly #isMine = ({ principal, project }: Holder): boolean =>
    principal === this.principal && project === this.project
}

/** The terminals that `admit` has let this request reach. A handler has no way to any others. */
export const callersTerminals = Caller as Effect.Effect<Terminals, never, Caller>
