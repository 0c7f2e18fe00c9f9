import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type ApiError, refuse } from "../api/errors.js"
import { serverLimits } from "../limits.js"
import type { Closing } from "../socket/Connection.js"

/** Whose a connection is. A socket has its terminal's id; an event stream has none. */
export interface Holder {
  readonly principal: string
  readonly project: string
  readonly id?: string
}

/** The open sockets and event streams: counted against their limits, and within reach to be closed. */
export class Connections {
  readonly #open = new Map<Deferred.Deferred<Closing>, Holder>()

  /** Takes a place until the scope closes. The result completes if the server wants the connection closed. */
  enter(holder: Holder): Effect.Effect<Deferred.Deferred<Closing>, ApiError, Scope.Scope> {
    const take = Effect.flatMap(Deferred.make<Closing>(), (closing) => {
      const full = this.#whyFull(holder)
      if (full !== undefined) return Effect.fail(refuse("busy", `${full} Close one first.`))
      this.#open.set(closing, holder)
      return Effect.succeed(closing)
    })
    return Effect.acquireRelease(take, (closing) => Effect.sync(() => this.#open.delete(closing)))
  }

  close(matches: (holder: Holder) => boolean, why: Closing): void {
    for (const [closing, holder] of this.#open) if (matches(holder)) Deferred.unsafeDone(closing, Effect.succeed(why))
  }

  #whyFull({ principal, project, id }: Holder): string | undefined {
    const { connections, socketsPerTerminal } = serverLimits
    const holders = [...this.#open.values()]
    // Sockets cannot crowd out event streams, without which a front end is blind.
    const rivals = id === undefined ? holders.filter((holder) => holder.id === undefined) : holders
    if (rivals.length >= connections) return `The server has its limit of ${connections} open connections.`
    const onTerminal = holders.filter(
      (other) => other.id === id && other.principal === principal && other.project === project,
    )
    if (id !== undefined && onTerminal.length >= socketsPerTerminal)
      return `The terminal has its limit of ${socketsPerTerminal} sockets.`
    return undefined
  }
}
