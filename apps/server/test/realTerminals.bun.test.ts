import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as HttpRouter from "@effect/platform/HttpRouter"
import * as HttpServer from "@effect/platform/HttpServer"
import * as BunHttpServer from "@effect/platform-bun/BunHttpServer"
import { LocalDriver } from "@ptyard/embed"
import { Projects, PtyApi, PtyServer, Tokens } from "@ptyard/server"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { describe } from "vitest"
import { untilTestEnds } from "./rig/inMemory.js"
import { realTerminalTests } from "./rig/realTerminals.js"
import { served } from "./rig/served.js"
import { slowReaderTests } from "./rig/slowReader.js"

describe("the server on Bun", () => {
  realTerminalTests((projects) => served({ projects, pty: true }))
  slowReaderTests()
})

describe("the routes mounted on Bun.serve", () =>
  realTerminalTests((projects) =>
    HttpApiBuilder.serve().pipe(
      Layer.provide(HttpApiBuilder.api(PtyApi)),
      Layer.provide(PtyServer.layer(PtyApi)),
      Layer.provide([Tokens.layer(["secret"]), Projects.layer(projects)]),
      Layer.provide(LocalDriver.layer()),
      Layer.provide(HttpRouter.setRouterConfig({ maxParamLength: 4_096 })),
      Layer.provideMerge(BunHttpServer.layer({ hostname: "127.0.0.1", port: 0 })),
      Layer.build,
      Effect.flatMap((context) =>
        Effect.provide(
          HttpServer.addressFormattedWith((url) => Effect.succeed({ url, token: "secret" })),
          context,
        ),
      ),
      untilTestEnds,
    ),
  ))
