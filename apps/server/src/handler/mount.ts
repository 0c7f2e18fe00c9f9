import { type IncomingMessage, ServerResponse } from "node:http"
import type { Socket } from "node:net"
import type { Duplex } from "node:stream"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type * as HttpApp from "@effect/platform/HttpApp"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import * as OpenApi from "@effect/platform/OpenApi"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import type { DriverError, InvalidArgumentError } from "@ptyard/core"
import { LocalDriver } from "@ptyard/embed"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { HostAuthorization } from "../access/Caller.js"
import { validateOrigins } from "../access/origins.js"
import { Projects } from "../access/Projects.js"
import { Tokens } from "../access/Tokens.js"
import { refuse } from "../api/errors.js"
import { PtyApi } from "../api/PtyApi.js"
import { Farewells, sayFarewells } from "../host/Farewells.js"
import { makeApp } from "../host/listen.js"
import { page } from "../routes/page.js"
import { routes } from "../routes/routes.js"
import type { ServerError } from "../ServerError.js"
import type { Backend } from "../terminals/Backend.js"
import { hostsRegistry } from "../terminals/hostsRegistry.js"
import { ownRegistry } from "../terminals/ownRegistry.js"
import type { HandlerOptions } from "./HandlerOptions.js"

/** The routes under their prefix. */
export interface Mounted {
  has(request: IncomingMessage): boolean
  request(request: IncomingMessage, response: ServerResponse): void
  upgrade(request: IncomingMessage, socket: Duplex): void
}

/** What `authorize` threw may hold a secret, so that goes to the host's log and not to the caller. */
const hostAuthorization = ({ authorize, yard }: HandlerOptions): Layer.Layer<HostAuthorization> =>
  Layer.succeed(HostAuthorization, ({ source }) =>
    Effect.tryPromise({ try: async () => authorize(source as IncomingMessage), catch: (error) => error }).pipe(
      Effect.filterOrFail(
        (given) => !given || typeof given === "string" || given === yard,
        (given) => `It must give a name or nothing, and gave a value of type ${typeof given}.`,
      ),
      Effect.tapError((error) => Effect.logError("ptyard: authorize failed.", Cause.fail(error))),
      Effect.mapBoth({
        // A user may be free to choose a name, and must not get the host's own sessions by choosing the yard's.
        onSuccess: (given) =>
          typeof given !== "string" ? given?.name : given === yard?.name ? undefined : given || undefined,
        onFailure: () => refuse("failed", "The server's authorize function failed. Its log says why."),
      }),
    ),
  )

const backendFor = ({
  yard,
  rules,
  projects,
  page: hasPage,
}: HandlerOptions): Layer.Layer<Backend, ServerError | InvalidArgumentError | DriverError, Tokens | FileSystem> =>
  yard === undefined
    ? ownRegistry(rules, { hasPage }).pipe(Layer.provide(Projects.layer(projects)), Layer.provide(LocalDriver.layer()))
    : hostsRegistry.pipe(Layer.provide(Projects.layer(projects)), Layer.provide(yard.layer))

/** The routes make their own handshake, and a response is only for a refusal. Closing the scope closes the sockets. */
const upgradeListenerFor = (app: HttpApp.Default): Effect.Effect<Mounted["upgrade"], never, Scope.Scope> =>
  Effect.gen(function* () {
    const sockets = yield* FiberSet.make<unknown, unknown>()
    const answer = yield* NodeHttpServer.makeHandler(
      Effect.withFiberRuntime((fiber) => Effect.zipRight(FiberSet.add(sockets, fiber), app)) as HttpApp.Default,
    )
    return (request, socket) => {
      const response = new ServerResponse(request).once("finish", () => socket.end())
      response.shouldKeepAlive = false
      response.assignSocket(socket as Socket)
      answer(request, response)
    }
  })

/** Matches the URLs that a route's path stands for, with or without a last slash. */
const patternOf = (path: string): RegExp =>
  new RegExp(`^${path.replace(/\/$/, "").replaceAll(".", "\\.").replace(/:\w+/g, "[^/?]+")}/?(\\?|$)`)

/** Builds the routes, which last as long as the scope. */
export const mount = (
  options: HandlerOptions,
): Effect.Effect<Mounted, ServerError | InvalidArgumentError | DriverError, Scope.Scope> =>
  Effect.gen(function* () {
    const { cors = [] } = options
    const prefix = options.prefix?.replace(/\/$/, "") ?? ""
    yield* validateOrigins(cors)

    const api = PtyApi.annotate(OpenApi.Servers, [{ url: prefix || "/" }])
    const paths = new Set<string>()
    const notePaths = HttpApiBuilder.Router.use(({ router }) =>
      Effect.map(router, ({ routes }) => {
        for (const { path } of routes) paths.add(path)
      }),
    )
    const handlers = Layer.merge(routes(api, cors), options.page ? page : Layer.empty).pipe(
      Layer.provide([backendFor(options), hostAuthorization(options)]),
      Layer.provide([Tokens.layer([]), NodeFileSystem.layer]),
    )
    const app = yield* makeApp(Layer.provideMerge(notePaths, handlers), { api })
    const patterns = [...paths].map(patternOf)

    /** The rest of the URL. Express takes the path that a middleware is mounted at off `url`. */
    const afterPrefix = (request: IncomingMessage & { readonly originalUrl?: string }): string | undefined => {
      const url = request.originalUrl ?? request.url ?? ""
      return url.startsWith(prefix) && /^([/?]|$)/.test(url.slice(prefix.length)) ? url.slice(prefix.length) : undefined
    }
    const underPrefix: HttpApp.Default = Effect.flatMap(HttpServerRequest, (request) => {
      const url = afterPrefix(request.source as IncomingMessage) ?? ""
      if (url.startsWith("/")) return Effect.provideService(app, HttpServerRequest, request.modify({ url }))
      // The page's links are relative, so its address must end in a slash.
      return Effect.succeed(HttpServerResponse.redirect(`.${prefix.slice(prefix.lastIndexOf("/"))}/${url}`))
    })
    const farewells = new Set<Effect.Effect<void>>()
    yield* Effect.addFinalizer(() => sayFarewells(farewells))
    return {
      has: (request) => {
        const url = afterPrefix(request)
        return url !== undefined && patterns.some((pattern) => pattern.test(url))
      },
      request: yield* NodeHttpServer.makeHandler(Effect.provideService(underPrefix, Farewells, farewells)),
      upgrade: yield* upgradeListenerFor(underPrefix),
    }
  })
