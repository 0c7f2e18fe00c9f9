import { resolve } from "node:path"
import type { Owner } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { newSecret } from "../access/secrets.js"
import { Tokens } from "../access/Tokens.js"
import { PtyApi } from "../api/PtyApi.js"
import { page } from "../routes/page.js"
import { routes } from "../routes/routes.js"
import type { ServerError } from "../ServerError.js"
import { watchedOwner } from "../terminals/watchedOwner.js"
import { listenOnPort, makeApp } from "./listen.js"
import { linkTo } from "./serve.js"
import { keepLink } from "./watchLinks.js"

/**
 * Serves the web terminal for one owner's sessions, on loopback, until the scope closes. A person can watch them,
 * type into them and end them, but can neither start nor remove one. The link signs in, and is also put in a file
 * that only the user can read, under the data directory.
 */
export const watchInBrowser = (
  owner: Owner,
  options: {
    /** By default, and with 0, any free one. */
    readonly port?: number | undefined
    /** The data directory. By default the user's state folder. */
    readonly dir?: string | undefined
    /** The directory that the page names as the project. By default the current one. */
    readonly project?: string | undefined
  } = {},
): Effect.Effect<{ readonly link: string; readonly file: string }, ServerError, Scope.Scope> =>
  Effect.gen(function* () {
    const project = resolve(options.project ?? ".")
    const token = newSecret()
    const app = yield* makeApp(
      Layer.provide(Layer.merge(routes(PtyApi, []), page), [watchedOwner(owner, project), Tokens.layer([token])]),
      { hasPage: true },
    )
    const link = linkTo(yield* listenOnPort(app, options.port ?? 0), token)
    return { link, file: yield* keepLink(options.dir, link) }
  })
