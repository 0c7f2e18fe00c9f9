import type { Owner } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { closings } from "../socket/Connection.js"
import { Backend } from "./Backend.js"
import { Shared, Terminals } from "./Terminals.js"

/** The sessions of one owner in someone else's registry. They outlive this layer, and it starts none. */
export const watchedOwner = (owner: Owner, project: string): Layer.Layer<Backend> =>
  Layer.scoped(
    Backend,
    Effect.gen(function* () {
      const shared = new Shared()
      yield* Effect.addFinalizer(() => Effect.sync(() => shared.connections.close(() => true, closings.shutdown)))
      return Backend.of({
        open: (principal) => Effect.succeed(new Terminals(principal, project, owner, shared)),
        findTicket: (ticket, now) => Effect.sync(() => shared.tickets.find(ticket, now)),
      })
    }),
  )
