import type { FileSystem } from "@effect/platform/FileSystem"
import type * as HttpApi from "@effect/platform/HttpApi"
import type { DriverError, InvalidArgumentError, Machine, PtyDriver, Rules } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { IsLocal } from "./access/Caller.js"
import { validateOrigins } from "./access/origins.js"
import type { Projects } from "./access/Projects.js"
import type { Tokens } from "./access/Tokens.js"
import { page } from "./routes/page.js"
import { type PtyHandlers, routes } from "./routes/routes.js"
import type { ServerError } from "./ServerError.js"
import { ownRegistry } from "./terminals/ownRegistry.js"

/** How the routes behave. */
export interface PtyServerOptions {
  /** Origins, besides the server's own, whose pages may call it. Each is matched exactly. */
  readonly cors?: ReadonlyArray<string> | undefined
  /** Overrides of `presets.server`, such as `maxSessions`. */
  readonly rules?: Partial<Rules> | undefined
  /** Say so if you add `PtyServer.page`: an ended terminal is then kept until its tab is closed, and not for 60 s. */
  readonly hasPage?: boolean | undefined
}

/** The terminal routes, for a daemon of your own. */
export const PtyServer = {
  /**
   * Implements `PtyApi` inside `api`, which is `PtyApi` itself or an API that it was added to. It has a registry of
   * its own, on the driver that is provided, and honours an `EnvironmentHook` and a `Permission` if they are.
   * Closing the layer ends every terminal.
   */
  layer: <ApiId extends string>(
    api: { readonly identifier: ApiId } & HttpApi.HttpApi.Any,
    { cors = [], rules, hasPage }: PtyServerOptions = {},
  ): Layer.Layer<
    PtyHandlers<ApiId>,
    ServerError | InvalidArgumentError | DriverError,
    PtyDriver | Machine | FileSystem | Tokens | Projects
  > =>
    Layer.unwrapEffect(
      Effect.as(validateOrigins(cors), Layer.provide(routes(api, cors), ownRegistry(rules, { hasPage }))),
    ),

  /** Adds the web terminal at `/`. Its link is `/#token=TOKEN`, and it expects `PtyApi` with no prefix. */
  page,

  /**
   * Middleware for a Unix socket that only the user can open: its requests need no token, and share one owner.
   * Never put it on a TCP port.
   */
  trustLocal: <A, E, R>(app: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
    Effect.provideService(app, IsLocal, true),
}
