// A daemon with a route of its own, and ptyard's terminals beside it.
//   TOKEN=secret PORT=4096 node --import tsx examples/daemon.ts
//   curl -X POST -H "Authorization: Bearer secret" http://127.0.0.1:4096/pty
import { createServer } from "node:http"
import * as HttpApi from "@effect/platform/HttpApi"
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as HttpApiEndpoint from "@effect/platform/HttpApiEndpoint"
import * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as HttpServer from "@effect/platform/HttpServer"
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { LocalDriver } from "ptyard"
import { EnvironmentHook } from "ptyard/core"
import { Projects, PtyApi, PtyServer, Tokens } from "ptyard/server"

const { TOKEN, PORT = "0" } = process.env
if (!TOKEN) throw new Error("Set TOKEN to the secret that clients will send.")

const Api = HttpApi.make("daemon")
  .add(HttpApiGroup.make("status").add(HttpApiEndpoint.get("health", "/health").addSuccess(Schema.String)))
  .addHttpApi(PtyApi)

const Status = HttpApiBuilder.group(Api, "status", (handlers) => handlers.handle("health", () => Effect.succeed("ok")))

// opencode's `shell.env` hook: called before each spawn.
const ShellEnv = Layer.succeed(EnvironmentHook, { variables: ({ id }) => Effect.succeed({ DAEMON_TERMINAL: id }) })

const Terminals = PtyServer.layer(Api).pipe(
  Layer.provide([Tokens.layer([TOKEN]), Projects.layer(["."]), ShellEnv]),
  Layer.provide(LocalDriver.layer()),
)

HttpApiBuilder.serve().pipe(
  HttpServer.withLogAddress,
  Layer.provide(Layer.provide(HttpApiBuilder.api(Api), [Status, Terminals])),
  Layer.provide(NodeHttpServer.layer(createServer, { host: "127.0.0.1", port: Number(PORT) })),
  Layer.launch,
  NodeRuntime.runMain,
)
