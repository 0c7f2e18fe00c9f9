import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Admission } from "../access/Tickets.js"
import { type ApiError, refuse } from "../api/errors.js"
import type { Terminals } from "./Terminals.js"

/** Where the routes find terminals: in a registry of their own, in someone else's, or nowhere. */
export class Backend extends Context.Tag("ptyard/server/Backend")<
  Backend,
  {
    /** A principal's terminals in the project that a request names, or else in the default one. */
    open(principal: string, directory: string | undefined): Effect.Effect<Terminals, ApiError>
    findTicket(ticket: string, now: number): Effect.Effect<Admission | undefined, ApiError>
  }
>() {
  /** Answers 501, with the reason. */
  static layerOff(reason: string): Layer.Layer<Backend> {
    const off = () => Effect.fail(refuse("unsupported", reason))
    return Layer.succeed(Backend, { open: off, findTicket: off })
  }
}
