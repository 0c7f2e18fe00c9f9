// Mounts the routes in an Effect 3 server as docs/mounting.md does, and prints a terminal's answer.
import { createServer } from "node:http"
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { LocalDriver } from "ptyard"
import { Projects, PtyApi, PtyServer, Tokens } from "ptyard/server"
import { attachPty, ptyCreate } from "ptyard/server/client"

const server = createServer()
const runtime = HttpApiBuilder.serve().pipe(
  Layer.provide(HttpApiBuilder.api(PtyApi)),
  Layer.provide(PtyServer.layer(PtyApi)),
  Layer.provide([Tokens.layer(["key"]), Projects.layer(["."])]),
  Layer.provide(LocalDriver.layer()),
  Layer.provide(NodeHttpServer.layer(() => server, { host: "127.0.0.1", port: 0 })),
  ManagedRuntime.make,
)
await runtime.runtime()
const remote = { url: `http://127.0.0.1:${server.address().port}`, token: "key" }
const { id } = await ptyCreate(remote, { command: "expr", args: ["6", "*", "7"] })
await attachPty(remote, { ptyId: id, onData: (text) => process.stdout.write(text) }).ended
server.closeAllConnections()
await runtime.dispose()
