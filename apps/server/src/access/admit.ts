import * as HttpApp from "@effect/platform/HttpApp"
import * as HttpMiddleware from "@effect/platform/HttpMiddleware"
import * as HttpRouter from "@effect/platform/HttpRouter"
import { HttpServerRequest, ParsedSearchParams } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { decode } from "../api/decode.js"
import { refuse } from "../api/errors.js"
import { ConnectQuery } from "../api/schemas.js"
import { guardUpgrade } from "../socket/upgradeGuard.js"
import { Backend } from "../terminals/Backend.js"
import {
  Authorization,
  HostAuthorization,
  IsLocal,
  localPrincipal,
  principalOf,
  SocketAuthorization,
} from "./Caller.js"
import { checkOrigin } from "./origins.js"
import { hashOf } from "./secrets.js"
import { Tokens } from "./Tokens.js"

export const badTicket = refuse(
  "forbidden",
  "The ticket is used, has expired, or is for another terminal. Get a new one.",
)

const askForToken = Effect.zipRight(
  HttpApp.appendPreResponseHandler((_, response) =>
    Effect.succeed(HttpServerResponse.setHeader(response, "www-authenticate", "Bearer")),
  ),
  Effect.fail(refuse("unauthorized", "Send a valid token, as Authorization: Bearer TOKEN.")),
)

const notSignedIn = refuse("unauthorized", "Sign in to this site first.")

/** The token in an Authorization header: as Bearer, or as Basic's password. */
const tokenIn = (header: string | undefined): string | undefined => {
  const [, scheme, value = ""] = /^(bearer|basic) +(\S+)$/i.exec(header ?? "") ?? []
  if (scheme?.toLowerCase() !== "basic") return value || undefined
  return /:(.+)/.exec(Buffer.from(value, "base64").toString())?.[1]
}

/** Decoded here, before the endpoint does, so that a fault has the shape of every other error. */
const query = Effect.flatMap(ParsedSearchParams, (params) => decode(ConnectQuery, params, "the query"))

const directory = Effect.gen(function* () {
  const { directory, workspace } = yield* query
  const header = (yield* HttpServerRequest).headers["x-opencode-directory"]
  if (directory || workspace || !header) return directory || workspace || undefined
  return yield* Effect.try({
    try: () => decodeURIComponent(header),
    catch: () => refuse("invalid", "The header x-opencode-directory must be percent-encoded."),
  })
})

/** The rules of entry, in their order: origin, then ticket, token or host's user, then project. */
export const admit = (
  cors: ReadonlyArray<string>,
): Layer.Layer<Authorization | SocketAuthorization, never, Tokens | Backend> =>
  Layer.effectContext(
    Effect.gen(function* () {
      const tokens = yield* Tokens
      const backend = yield* Backend
      const hostsUser = Option.getOrUndefined(yield* Effect.serviceOption(HostAuthorization))

      const bearer = Effect.gen(function* () {
        if (yield* IsLocal) return { principal: localPrincipal, grant: "full" }
        const token = tokenIn((yield* HttpServerRequest).headers.authorization)
        const principal = hashOf(token ?? "")
        return { principal, grant: token === undefined ? "none" : yield* tokens.grant(principal) }
      })

      const byToken = Effect.gen(function* () {
        const { principal, grant } = yield* bearer
        if (grant === "none") return yield* askForToken
        if (grant !== "full") return yield* Effect.fail(refuse("forbidden", "A read-only token cannot use terminals."))
        return yield* backend.open(principal, yield* directory)
      })

      const byCaller =
        hostsUser === undefined
          ? byToken
          : Effect.gen(function* () {
              const user = yield* hostsUser(yield* HttpServerRequest)
              if (user === undefined) return yield* Effect.fail(notSignedIn)
              return yield* backend.open(principalOf(user), yield* directory)
            })

      /** The route uses the ticket up, once nothing else stands in the way. */
      const byTicket = (ticket: string) =>
        Effect.gen(function* () {
          const admission = yield* backend.findTicket(ticket, yield* Clock.currentTimeMillis)
          if (admission === undefined || admission.id !== (yield* HttpRouter.params).ptyID)
            return yield* Effect.fail(badTicket)
          // A header that holds no token of ours may be meant for a proxy.
          const { principal, grant } = yield* bearer
          if (grant !== "none" && principal !== admission.principal) return yield* Effect.fail(badTicket)
          const terminals = yield* backend.open(admission.principal, (yield* directory) ?? admission.project)
          return terminals.project === admission.project ? terminals : yield* Effect.fail(badTicket)
        })

      const enter = Effect.zipRight(guardUpgrade, checkOrigin(cors))
      const byTicketOrCaller = Effect.flatMap(ParsedSearchParams, ({ ticket }) =>
        ticket === undefined ? byCaller : byTicket(String(ticket)),
      )
      return Context.make(Authorization, { token: () => Effect.zipRight(enter, byCaller) }).pipe(
        // A request log would show the URL, and the ticket in it.
        Context.add(SocketAuthorization, HttpMiddleware.withLoggerDisabled(Effect.zipRight(enter, byTicketOrCaller))),
      )
    }),
  )
