import * as HttpApp from "@effect/platform/HttpApp"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import { expectation, type Home, headers, ownNamespaces, proofOf, refusalStatuses } from "@ptyard/embed/daemon"
import * as Effect from "effect/Effect"
import type { Lifetime } from "./Lifetime.js"

/** A client that says nothing of its protocol or its namespaces, such as curl, is let in. */
const refusalOf = ({ url, headers: given }: HttpServerRequest): number | undefined => {
  const namespaces = given[headers.namespaces] ?? ownNamespaces()
  const isWelcome = namespaces === ownNamespaces() || process.env.PTYARD_OTHER_NAMESPACES === "allow"
  if (!isWelcome && url !== "/daemon/status") return refusalStatuses.otherNamespaces
  return given.expect?.startsWith("ptyard") && given.expect !== expectation ? refusalStatuses.otherProtocol : undefined
}

/** Turns away, before anything is done, a request that the daemon must not serve. It answers a pipe's challenge. */
export const gate =
  (home: Home, lifetime: Lifetime) =>
  (app: HttpApp.Default): HttpApp.Default =>
    Effect.gen(function* () {
      const request = yield* HttpServerRequest
      // The client will start the next daemon, which it cannot do while this one is still ending its programs.
      const status = lifetime.isLeaving ? yield* Effect.as(lifetime.over, refusalStatuses.leaving) : refusalOf(request)
      if (status !== undefined) return HttpServerResponse.empty({ status })
      const challenge = request.headers[headers.challenge]
      if (challenge !== undefined) {
        const proof = yield* Effect.promise(() => proofOf(home, challenge).catch(() => ""))
        yield* HttpApp.appendPreResponseHandler((_, response) =>
          Effect.succeed(HttpServerResponse.setHeader(response, headers.proof, proof)),
        )
      }
      return yield* app
    })
