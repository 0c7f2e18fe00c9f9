import { createServer, type Server } from "node:http"
import { FileSystem } from "@effect/platform/FileSystem"
import type * as HttpApp from "@effect/platform/HttpApp"
import { Machine, Permission, type PtyDriver, presets, type Rules, Sessions } from "@ptyard/core"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { localPrincipal } from "../access/Caller.js"
import { Projects } from "../access/Projects.js"
import { Tokens } from "../access/Tokens.js"
import { refuse } from "../api/errors.js"
import { listenOnSocket, makeApp } from "../host/listen.js"
import { PtyServer } from "../PtyServer.js"
import { routes } from "../routes/routes.js"
import { because } from "../ServerError.js"
import { IsDaemon } from "../sessions/handlers.js"
import type { Failure } from "../sessions/respond.js"
import { Backend } from "../terminals/Backend.js"
import { ownRegistry } from "../terminals/ownRegistry.js"
import { DaemonApi, daemonRoutes, type Leaving } from "./daemonRoutes.js"
import { Recorder } from "./Recorder.js"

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
  /** Sees each request before the routes do. */
  readonly gate: (app: HttpApp.Default) => HttpApp.Default
  readonly lifetime: Leaving
}

/** The server names an owner after its principal and its project. */
export const projectOf = (owner: string): string => owner.slice(`${localPrincipal}:`.length)

/** The server on a private socket alone, for one user and any directory, until the scope closes. */
export const serveDaemon = (
  options: DaemonOptions,
): Effect.Effect<Server, Failure, PtyDriver | Machine | FileSystem | Scope.Scope> =>
  Effect.gen(function* () {
    const machine = yield* Machine
    /** A directory becomes a project when it is first named. It stays one if it is deleted, for its terminals' sake. */
    const known = new Set<string>()
    const projects = Projects.of({
      list: Effect.sync(() => [...known]),
      add: (directory) =>
        machine.resolveDirectory(directory).pipe(
          Effect.tap((path) => void known.add(path)),
          Effect.mapError(because("Cannot serve the project")),
        ),
      remove: () => Effect.void,
      changes: Stream.never,
    })
    const services = yield* Layer.build(
      ownRegistry(rules).pipe(
        Layer.provideMerge(Layer.merge(Layer.succeed(Projects, projects), Tokens.layer([]))),
        // A client that wants a say gives its own answers.
        Layer.provide(Layer.succeed(Permission, { ask: () => Effect.succeed(true) })),
      ),
    )
    const [registered, sessions] = [Context.get(services, Backend), Context.get(services, Sessions)]
    for (const owner of yield* sessions.owners) known.add(projectOf(owner))

    const used = new Set<string>()
    const open: Backend["Type"]["open"] = (principal, directory) =>
      Effect.gen(function* () {
        if (directory === undefined) return yield* Effect.fail(refuse("invalid", "Name a project, as ?directory=PATH."))
        if (!known.has(directory))
          yield* Effect.mapError(projects.add(directory), ({ message }) => refuse("invalid", message))
        return yield* Effect.tap(registered.open(principal, directory), ({ project }) => void used.add(project))
      })
    const openEach = (paths: Set<string>) =>
      Effect.suspend(() => Effect.forEach([...paths], (path) => open(localPrincipal, path)))

    const context = Context.add(services, Backend, { ...registered, open })
    const handlers = Layer.merge(
      routes(DaemonApi, []),
      daemonRoutes({ all: openEach(known), inUse: openEach(used) }, sessions, options.lifetime),
    )
    const app = yield* makeApp(Layer.provide(handlers, Layer.succeedContext(context)), { api: DaemonApi })
    const own = Context.make(IsDaemon, true).pipe(Context.add(Recorder.tag, new Recorder(yield* FileSystem)))
    const served = options.gate(Effect.provide(PtyServer.trustLocal(app), own))
    // Node would refuse every `Expect` that it does not know, and the gate is to judge ours.
    const server: Server = createServer().on("checkExpectation", (...exchange) => server.emit("request", ...exchange))
    return yield* listenOnSocket(served, options.socket, server)
  })
