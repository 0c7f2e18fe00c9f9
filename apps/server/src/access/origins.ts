import * as HttpApp from "@effect/platform/HttpApp"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as Effect from "effect/Effect"
import { type ApiError, refuse } from "../api/errors.js"
import { ServerError } from "../ServerError.js"

/**
 * A tunnel may change the port, so the server's own origin follows the Host header. Only a loopback name counts:
 * any site can point a name of its own at 127.0.0.1.
 */
const isOwn = (origin: string, host: string | undefined): boolean =>
  origin === `http://${host}` && /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/.test(host ?? "")

const checkListed = (origin: string): Effect.Effect<void, ServerError> => {
  const url = URL.canParse(origin) && !origin.includes("*") ? new URL(origin) : undefined
  const exact = url?.host ? `${url.protocol}//${url.host}` : undefined
  if (exact === origin) return Effect.void
  const advice = `Give a scheme, a host and any port, such as ${exact ?? "https://app.example.com"}`
  return Effect.fail(new ServerError({ message: `${JSON.stringify(origin)} is not an origin. ${advice}` }))
}

/** Refuses a list with an entry that could never match what a browser sends. */
export const validateOrigins = (listed: ReadonlyArray<string>): Effect.Effect<void, ServerError> =>
  Effect.forEach(listed, checkListed, { discard: true })

/** Refuses a page from anywhere else, and lets a listed one read the response. */
export const checkOrigin = (listed: ReadonlyArray<string>): Effect.Effect<void, ApiError, HttpServerRequest> =>
  Effect.flatMap(HttpServerRequest, ({ headers: { origin, host } }) => {
    if (origin === undefined || isOwn(origin, host)) return Effect.void
    if (!listed.includes(origin))
      return Effect.fail(
        refuse(
          "forbidden",
          `Pages from ${origin} may not use this server. List it with --cors, or in the option cors.`,
        ),
      )
    return HttpApp.appendPreResponseHandler((_, response) =>
      Effect.succeed(
        HttpServerResponse.setHeaders(response, {
          "access-control-allow-origin": origin,
          "access-control-allow-credentials": "true",
          vary: "Origin",
        }),
      ),
    )
  })

/** Answers a browser's question before a request from another origin. */
export const preflight = (
  listed: ReadonlyArray<string>,
): Effect.Effect<HttpServerResponse.HttpServerResponse, ApiError, HttpServerRequest> =>
  Effect.zipRight(
    checkOrigin(listed),
    Effect.map(HttpServerRequest, ({ headers }) =>
      HttpServerResponse.empty({
        headers: {
          "access-control-allow-methods": "GET, POST, PUT, DELETE",
          "access-control-allow-headers": headers["access-control-request-headers"] ?? "authorization",
          "access-control-max-age": "600",
        },
      }),
    ),
  )
