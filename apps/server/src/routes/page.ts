import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import { guardUpgrade } from "../socket/upgradeGuard.js"

/** The web terminal's files. They hold no secret and need no token, and are loaded only if they are to be served. */
export const page: Layer.Layer<never> = HttpApiBuilder.Router.use((router) =>
  Effect.gen(function* () {
    const { pageAssets, contentSecurityPolicy } = yield* Effect.promise(() => import("../page/assets.js"))
    const headers = {
      "content-security-policy": contentSecurityPolicy,
      "x-content-type-options": "nosniff",
      "x-frame-options": "DENY",
      "referrer-policy": "no-referrer",
      "cache-control": "no-cache",
    }
    for (const [path, { contentType, body }] of Object.entries(pageAssets))
      yield* router.get(
        path as `/${string}`,
        Effect.as(guardUpgrade, HttpServerResponse.text(body, { contentType, headers })),
      )
  }),
)
