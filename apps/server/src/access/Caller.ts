import * as HttpApiMiddleware from "@effect/platform/HttpApiMiddleware"
import * as HttpApiSecurity from "@effect/platform/HttpApiSecurity"
import type { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as OpenApi from "@effect/platform/OpenApi"
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import { ApiError } from "../api/errors.js"

/** An admitted request. What it holds is `unknown` here, since this tag is part of the public type of `PtyApi`. */
export class Caller extends Context.Tag("ptyard/server/Caller")<Caller, unknown>() {}

/** Admits a request by its origin, token and project. */
export class Authorization extends HttpApiMiddleware.Tag<Authorization>()("ptyard/server/Authorization", {
  provides: Caller,
  failure: ApiError,
  security: {
    token: HttpApiSecurity.bearer.pipe(
      HttpApiSecurity.annotate(OpenApi.Description, "From `ptyard token create`. It also works as a Basic password"),
    ),
  },
}) {}

/** As `Authorization`, but a ticket can stand in for the token. */
export class SocketAuthorization extends HttpApiMiddleware.Tag<SocketAuthorization>()(
  "ptyard/server/SocketAuthorization",
  { provides: Caller, failure: ApiError },
) {}

/** True for requests that came through a Unix socket which only the user can open. */
export class IsLocal extends Context.Reference<IsLocal>()("ptyard/server/IsLocal", {
  defaultValue: (): boolean => false,
}) {}

/** Who owns the terminals of local clients. It cannot be mistaken for a token's hash. */
export const localPrincipal = "local"

/** Names a request's user, where the host has users of its own. It then takes the place of tokens. */
export class HostAuthorization extends Context.Tag("ptyard/server/HostAuthorization")<
  HostAuthorization,
  (request: HttpServerRequest) => Effect.Effect<string | undefined, ApiError>
>() {}

const userMark = "user:"

/** Whatever a host's user is called, this cannot be mistaken for a token's hash or for the local user. */
export const principalOf = (user: string): string => userMark + user

export const userIn = (principal: string): string | undefined =>
  principal.startsWith(userMark) ? principal.slice(userMark.length) : undefined

export const isToken = (principal: string): boolean => principal !== localPrincipal && userIn(principal) === undefined
