import { chmod } from "node:fs/promises"
import { createServer, type Server } from "node:http"
import type { AddressInfo, ListenOptions } from "node:net"
import type { Duplex } from "node:stream"
import type * as HttpApi from "@effect/platform/HttpApi"
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type * as HttpApp from "@effect/platform/HttpApp"
import * as HttpRouter from "@effect/platform/HttpRouter"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import { clearSocketPath } from "@ptyard/posix/internal"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { refuse } from "../api/errors.js"
import { PtyApi } from "../api/PtyApi.js"
import { serverLimits } from "../limits.js"
import type { PtyHandlers } from "../routes/routes.js"
import { because, ServerError } from "../ServerError.js"
import { guardSocket } from "../socket/upgradeGuard.js"
import { Farewells, sayFarewells } from "./Farewells.js"

/** Idle keep-alive connections count here, so it is well above the limit on sockets. */
const maxConnections = 8 * serverLimits.connections

/** The size of `sun_path` on macOS, less the NUL. A longer path is cut short without a word. */
const maxSocketPathBytes = 103

const noSuchRoute = HttpServerResponse.unsafeJson(refuse("notFound", "There is no such route. See /openapi.json."), {
  status: 404,
})

/** A person who has mistyped the address is led to the page. The way is relative, since a proxy may add a prefix. */
const backToPage = Effect.map(HttpServerRequest, ({ method, url, headers }) => {
  if (method !== "GET" || !headers.accept?.includes("text/html")) return noSuchRoute
  const [path = "", query] = url.split(/(?=\?)/, 2)
  return HttpServerResponse.redirect(`./${"../".repeat(Math.max(0, path.split("/").length - 2))}${query ?? ""}`)
})

/** The routes as one app, which several listeners can share. It lasts as long as the scope. `api` may add to `PtyApi`. */
export const makeApp = <E, R>(
  handlers: Layer.Layer<PtyHandlers<"ptyard">, E, R>,
  { hasPage = false, api = PtyApi }: { readonly hasPage?: boolean; readonly api?: HttpApi.HttpApi.Any } = {},
): Effect.Effect<HttpApp.Default, E, R | Scope.Scope> =>
  Effect.gen(function* () {
    const context = yield* Layer.build(
      Layer.mergeAll(
        Layer.provide(HttpApiBuilder.api(api as typeof PtyApi), handlers),
        HttpApiBuilder.Router.Live,
        HttpApiBuilder.Middleware.layer,
        NodeHttpServer.layerContext,
      ),
    )
    // A command's name is part of a path, and the router's default is to give up on a part of over 100 characters.
    const app = yield* HttpApiBuilder.httpApp.pipe(
      HttpRouter.withRouterConfig({ maxParamLength: serverLimits.argument }),
      Effect.provide(context),
    )
    const otherPaths = hasPage ? backToPage : Effect.succeed(noSuchRoute)
    return Effect.catchAllCause(Effect.provide(app, context), (cause) =>
      Cause.isFailure(cause) ? otherPaths : Effect.failCause(cause),
    )
  })

/** Closing the scope closes the sockets, as 1001, and then every other connection. */
export const listen = (
  app: HttpApp.Default,
  options: ListenOptions,
  server: Server = createServer(),
): Effect.Effect<Server, NodeJS.ErrnoException, Scope.Scope> =>
  Effect.gen(function* () {
    server.maxConnections = maxConnections
    // No route guards a path that does not exist, and `closeAllConnections` does not reach these.
    const upgrading = new Set<Duplex>()
    server.on("upgrade", (_, socket) => {
      guardSocket(socket)
      upgrading.add(socket.once("close", () => upgrading.delete(socket)))
    })
    const listening = yield* Effect.mapError(
      NodeHttpServer.make(() => server, options),
      ({ cause }) => cause as NodeJS.ErrnoException,
    )
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        server.close().closeAllConnections()
        for (const socket of upgrading) socket.destroy()
      }),
    )
    const farewells = new Set<Effect.Effect<void>>()
    yield* listening.serve(Effect.provideService(app, Farewells, farewells))
    yield* Effect.addFinalizer(() => sayFarewells(farewells))
    return server
  })

/** Serves on loopback, and gives the URL. Port 0 picks a free one. */
export const listenOnPort = (app: HttpApp.Default, port: number): Effect.Effect<string, ServerError, Scope.Scope> =>
  Effect.mapBoth(listen(app, { host: "127.0.0.1", port }), {
    onSuccess: (server) => `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    onFailure: (error) =>
      error.code === "EADDRINUSE"
        ? new ServerError({ message: `Port ${port} is in use. Choose another, or 0 for any free one.` })
        : because(`Cannot listen on port ${port}`)(error),
  })

/** Serves on a Unix socket that only the user can open, or on Windows a named pipe. */
export const listenOnSocket = (
  app: HttpApp.Default,
  path: string,
  unbound?: Server,
): Effect.Effect<Server, ServerError, Scope.Scope> =>
  Effect.gen(function* () {
    // A pipe is no file. It goes with its server, and only its maker and administrators may write to it.
    if (process.platform === "win32") return yield* listen(app, { path }, unbound)
    const attempt = (action: () => Promise<void>) =>
      Effect.tryPromise({ try: action, catch: (error) => error as Error })
    if (Buffer.byteLength(path) > maxSocketPathBytes)
      return yield* Effect.fail(new Error(`the path is over ${maxSocketPathBytes} bytes.`))
    yield* attempt(() => clearSocketPath(path, "server"))
    // With the chmod alone, there would be a moment in which anyone could connect.
    const server = yield* Effect.acquireUseRelease(
      Effect.sync(() => process.umask(0o077)),
      () => listen(app, { path }, unbound),
      (mask) => Effect.sync(() => process.umask(mask)),
    )
    yield* attempt(() => chmod(path, 0o600))
    return server
  }).pipe(Effect.mapError(because(`Cannot listen on ${path}`)))
