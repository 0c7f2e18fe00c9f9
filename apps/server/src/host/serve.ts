import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { DriverError, type Machine, type PtyDriver } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { validateOrigins } from "../access/origins.js"
import { Projects } from "../access/Projects.js"
import { newSecret } from "../access/secrets.js"
import { Tokens } from "../access/Tokens.js"
import { PtyApi } from "../api/PtyApi.js"
import { PtyServer } from "../PtyServer.js"
import { routes } from "../routes/routes.js"
import { because, type ServerError } from "../ServerError.js"
import { Backend } from "../terminals/Backend.js"
import { ownRegistry } from "../terminals/ownRegistry.js"
import { defaultDataDirectory } from "./dataDirectory.js"
import { listenOnPort, listenOnSocket, makeApp } from "./listen.js"
import { readSettings, settingsPath } from "./settings.js"

/** What `ptyard serve` takes. Where `remote.json` has the same setting, this wins; origins add up. */
export interface ServeOptions<E> {
  /** Built only if terminals are on. If it fails with a `DriverError`, the server runs with them off. */
  readonly driver: Layer.Layer<PtyDriver | Machine, E | DriverError>
  /** The first is the default. */
  readonly projects: ReadonlyArray<string>
  /** Holds `remote.json` and the tokens. By default the user's state folder. */
  readonly dir?: string | undefined
  /** Whether terminals are on. By default they are off. */
  readonly pty?: boolean | undefined
  /** By default, and with 0, any free one. */
  readonly port?: number | undefined
  readonly cors?: ReadonlyArray<string> | undefined
  /** Also listens on a Unix socket, whose clients need no token. */
  readonly socket?: string | undefined
  /** Also serves the web terminal. */
  readonly page?: boolean | undefined
}

/** A running server. */
export interface Serving {
  /** Such as `http://127.0.0.1:4096`. */
  readonly url: string
  /** With `page`: opens it, signed in with a token that lasts for this run. */
  readonly link: string | undefined
  /** Why the routes answer 501, if they do. */
  readonly offBecause: string | undefined
}

export const linkTo = (url: string, token: string): string => `${url}/#token=${token}`

/** Runs the whole server on loopback, until the scope closes, which ends its terminals. */
export const serve = <E = never>(
  options: ServeOptions<E>,
): Effect.Effect<Serving, ServerError | Exclude<E, DriverError>, Scope.Scope> =>
  Effect.gen(function* () {
    const dir = options.dir ?? defaultDataDirectory()
    const settings = yield* readSettings(dir)
    const cors = [...(options.cors ?? []), ...(settings.cors ?? [])]
    yield* validateOrigins(cors)

    const turnOn = `Start with --pty, or put {"server":{"pty":true}} in ${settingsPath(dir)}.`
    const driver =
      (options.pty ?? settings.pty)
        ? yield* Effect.catchIf(
            Effect.map(Layer.build(options.driver), Either.right),
            (error): error is DriverError => error instanceof DriverError,
            ({ message }) =>
              Effect.succeed(Either.left(`Terminals are off, as the driver cannot run here. ${message}`)),
          )
        : Either.left(`Terminals are off. ${options.pty === false ? "Start without --no-pty." : turnOn}`)
    const backend = Either.isLeft(driver)
      ? Backend.layerOff(driver.left)
      : ownRegistry({}, { hasPage: options.page }).pipe(
          Layer.mapError(because("Cannot open the terminals")),
          Layer.provide(Projects.layer(options.projects)),
          Layer.provide(Layer.succeedContext(driver.right)),
        )

    const token = options.page ? newSecret() : undefined
    const app = yield* makeApp(
      Layer.merge(routes(PtyApi, cors), options.page ? PtyServer.page : Layer.empty).pipe(
        Layer.provide(backend),
        Layer.provide(Tokens.layerFile(dir, token === undefined ? [] : [token])),
      ),
      { hasPage: options.page === true },
    )
    if (options.socket !== undefined) yield* listenOnSocket(PtyServer.trustLocal(app), options.socket)
    const url = yield* listenOnPort(app, options.port ?? settings.port ?? 0)
    return { url, link: token && linkTo(url, token), offBecause: Either.isLeft(driver) ? driver.left : undefined }
  }).pipe(Effect.provide(NodeFileSystem.layer))
