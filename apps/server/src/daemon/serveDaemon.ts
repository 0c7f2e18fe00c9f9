import type { Socket } from "node:net"
import type { FileSystem } from "@effect/platform/FileSystem"
import { type Machine, Permission, type PtyDriver, presets, type Rules } from "@ptyard/core"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { localPrincipal } from "../access/Caller.js"
import { Projects } from "../access/Projects.js"
import { Tokens } from "../access/Tokens.js"
import { refuse } from "../api/errors.js"
import { listenOnSocket, makeApp } from "../host/listen.js"
import { PtyServer } from "../PtyServer.js"
import { routes } from "../routes/routes.js"
import { IsDaemon } from "../sessions/handlers.js"
import type { Failure } from "../sessions/respond.js"
import { Backend } from "../terminals/Backend.js"
import { ownRegistry } from "../terminals/ownRegistry.js"
import { DaemonApi, daemonRoutes } from "./daemonRoutes.js"

/** Shells report their commands, as for an agent. Variables are the caller's, and there is room for every project. */
const rules: Rules = {
  ...presets.agent,
  maxSessions: 1_024,
  maxSessionsPerOwner: 1_024,
  finished: { keepLast: 32 },
  environment: "inherit",
}

export interface DaemonOptions {
  readonly socket: string
  /** Told that a client has asked the daemon to stop, once its programs have ended. */
  readonly onStop: () => void
  /** Told of each connection. */
  readonly onConnection: (socket: Socket) => void
}

/** The server on a private socket alone, for one user and any directory, until the scope closes. */
export const serveDaemon = (
  options: DaemonOptions,
): Effect.Effect<void, Failure, PtyDriver | Machine | FileSystem | Scope.Scope> =>
  Effect.gen(function* () {
    const services = yield* Layer.build(
      ownRegistry(rules).pipe(
        Layer.provideMerge(Layer.merge(Projects.layer([]), Tokens.layer([]))),
        // A client that wants a say gives its own answers.
        Layer.provide(Layer.succeed(Permission, { ask: () => Effect.succeed(true) })),
      ),
    )
    const [registered, projects] = [Context.get(services, Backend), Context.get(services, Projects)]

    /** A directory becomes a project when it is first named. It stays one if it is deleted, for its terminals' sake. */
    const open: Backend["Type"]["open"] = (principal, directory) =>
      Effect.gen(function* () {
        if (directory === undefined) return yield* Effect.fail(refuse("invalid", "Name a project, as ?directory=PATH."))
        if (!(yield* projects.list).includes(directory))
          yield* Effect.mapError(projects.add(directory), ({ message }) => refuse("invalid", message))
        return yield* registered.open(principal, directory)
      })
    const all = Effect.flatMap(projects.list, (list) =>
      Effect.forEach(list, (project) => open(localPrincipal, project)),
    )

    const context = Context.add(services, Backend, { ...registered, open })
    const handlers = Layer.merge(routes(DaemonApi, []), daemonRoutes(all, options.onStop))
    const app = yield* makeApp(Layer.provide(handlers, Layer.succeedContext(context)), { api: DaemonApi })
    const server = yield* listenOnSocket(
      Effect.provideService(PtyServer.trustLocal(app), IsDaemon, true),
      options.socket,
    )
    server.on("connection", options.onConnection)
  })
