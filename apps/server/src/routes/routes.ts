import * as HttpApi from "@effect/platform/HttpApi"
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import type * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as OpenApi from "@effect/platform/OpenApi"
import type { Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { admit } from "../access/admit.js"
import { preflight } from "../access/origins.js"
import type { Tokens } from "../access/Tokens.js"
import { decodeBody } from "../api/decode.js"
import { fromCore, refuse } from "../api/errors.js"
import type { PtyApi } from "../api/PtyApi.js"
import { CreateRequest, RunRequest, SaveRequest, UpdateRequest } from "../api/schemas.js"
import { sessionHandlers } from "../sessions/handlers.js"
import { guardUpgrade } from "../socket/upgradeGuard.js"
import type { Backend } from "../terminals/Backend.js"
import { toPtyInfo } from "../terminals/info.js"
import { programsAtWork } from "../terminals/shells.js"
import { callersTerminals } from "../terminals/Terminals.js"
import { connect } from "./connect.js"
import { events } from "./events.js"
import { overview } from "./overview.js"

const launcher = Effect.flatMap(callersTerminals, ({ launcher }) =>
  launcher === undefined
    ? Effect.fail(refuse("forbidden", "This server shows another program's terminals, and starts none."))
    : Effect.succeed(launcher),
)

const terminal = (id: string) => Effect.flatMap(callersTerminals, (terminals) => terminals.get(id))
const describe = (session: Session) => Effect.map(session.info, toPtyInfo)

// Bodies go through `handleRaw` and `decodeBody`: the platform's decoding has no 413, and makes broken JSON a 500.
const pty = (api: typeof PtyApi) =>
  HttpApiBuilder.group(api, "pty", (handlers) =>
    handlers
      .handle("shells", () => Effect.flatMap(launcher, ({ shells }) => shells))
      .handle("list", () =>
        Effect.flatMap(callersTerminals, ({ list, isListed }) =>
          Effect.map(list, (all) => all.filter(isListed).map(toPtyInfo)),
        ),
      )
      .handleRaw("create", () =>
        Effect.gen(function* () {
          const { create } = yield* launcher
          return yield* describe(yield* create(yield* decodeBody(CreateRequest)))
        }),
      )
      .handle("get", ({ path }) => Effect.flatMap(terminal(path.ptyID), describe))
      .handleRaw("update", ({ path }) =>
        Effect.gen(function* () {
          const session = yield* terminal(path.ptyID)
          const { title, size } = yield* decodeBody(UpdateRequest)
          if (size !== undefined) yield* Effect.mapError(session.resize(size), fromCore)
          if (title) yield* (yield* callersTerminals).rename(session, title)
          return yield* describe(session)
        }),
      )
      .handle("remove", ({ path }) =>
        Effect.flatMap(callersTerminals, (mine) => Effect.as(mine.remove(path.ptyID), true)),
      )
      .handle("foreground", ({ path }) => Effect.flatMap(terminal(path.ptyID), programsAtWork))
      .handle("connectToken", ({ path, headers }) =>
        // No page can set this header on a request to another origin without asking first.
        headers["x-opencode-ticket"] === "1" || headers["x-mendcode-ticket"] === "1"
          ? Effect.flatMap(callersTerminals, (terminals) => terminals.issueTicket(path.ptyID))
          : Effect.fail(refuse("forbidden", "Ask for a ticket with the header x-opencode-ticket: 1.")),
      )
      .handle("connect", ({ path, urlParams }) => connect(path.ptyID, urlParams))
      .handle("events", ({ urlParams }) => events(urlParams))
      .handle("overview", () => overview)
      .handle("openapi", () => Effect.sync(() => OpenApi.fromApi(api, { additionalPropertiesStrategy: "allow" }))),
  )

const commands = (api: typeof PtyApi) =>
  HttpApiBuilder.group(api, "commands", (handlers) =>
    handlers
      .handle("list", () => Effect.flatMap(launcher, ({ commands }) => commands))
      .handleRaw("save", () =>
        Effect.gen(function* () {
          const { saveCommands } = yield* launcher
          const saved = yield* saveCommands(yield* decodeBody(SaveRequest))
          const { shared, project } = yield* callersTerminals
          yield* shared.commandSaves.publish(project)
          return saved
        }),
      )
      .handleRaw("run", ({ path }) =>
        Effect.gen(function* () {
          const { runCommand } = yield* launcher
          return yield* describe(yield* runCommand(path.name, yield* decodeBody(RunRequest)))
        }),
      ),
  )

/** For our paths alone: the rest of a daemon's API keeps its own policy. */
const preflights = (api: typeof PtyApi, cors: ReadonlyArray<string>) =>
  HttpApiBuilder.Router.use((router) => {
    const paths = new Set<`/${string}`>()
    HttpApi.reflect(api, {
      predicate: ({ group }) => ["pty", "commands", "ptySessions"].includes(group.identifier),
      onGroup: () => {},
      onEndpoint: ({ endpoint }) => paths.add(endpoint.path as `/${string}`),
    })
    return Effect.forEach(paths, (path) => router.options(path, Effect.zipRight(guardUpgrade, preflight(cors))))
  })

/** The handlers of `PtyApi`, as `HttpApiBuilder.api` asks for them, in the API with this name. */
export type PtyHandlers<ApiId extends string> =
  | HttpApiGroup.ApiGroup<ApiId, "pty">
  | HttpApiGroup.ApiGroup<ApiId, "commands">
  | HttpApiGroup.ApiGroup<ApiId, "ptySessions">

/** Implements `PtyApi` where it stands in `api`, under any prefix that it has there. */
export const routes = <ApiId extends string>(
  api: { readonly identifier: ApiId } & HttpApi.HttpApi.Any,
  cors: ReadonlyArray<string>,
): Layer.Layer<PtyHandlers<ApiId>, never, Backend | Tokens> => {
  // A group's service is only a mark for the compiler, so this cast and the next change nothing at run time.
  const own = api as unknown as typeof PtyApi
  const handlers: Layer.Layer<PtyHandlers<"ptyard">, never, Backend | Tokens> = Layer.provide(
    Layer.mergeAll(pty(own), commands(own), sessionHandlers(own), preflights(own, cors)),
    admit(cors),
  )
  return handlers as Layer.Layer<PtyHandlers<string>, never, Backend | Tokens>
}
