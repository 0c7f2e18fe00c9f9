// Serves the current directory's workspace to any front end that speaks JSON over a WebSocket.
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import type { AddressInfo } from "node:net"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { LocalDriver } from "ptyard"
import { presets, Sessions } from "ptyard/core"
import { openWorkspace } from "ptyard/workspace"
import { WebSocketServer } from "ws"

const bridge = Effect.gen(function* () {
  const workspace = yield* openWorkspace({ conversation: "example", root: process.cwd() })
  const fork = yield* FiberSet.makeRuntime()

  // Any web page can reach a loopback port, so the path is a secret.
  const path = `/${randomUUID()}`
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0, path, maxPayload: 1_048_576 })
  yield* Effect.addFinalizer(() => Effect.sync(() => server.close()))

  server.on("connection", (socket) => {
    const send = (event: unknown) =>
      Effect.async<void>((resume) => socket.send(JSON.stringify(event), () => resume(Effect.void)))
    const viewer = fork(Stream.runForEach(Stream.unwrapScoped(workspace.events), send))
    viewer.addObserver(() => socket.close())
    socket.on("message", (message) => fork(workspace.handle(message.toString())))
    socket.on("error", () => socket.terminate())
    socket.on("close", () => viewer.unsafeInterruptAsFork(viewer.id()))
  })

  yield* Effect.promise(() => once(server, "listening"))
  console.log(`ws://127.0.0.1:${(server.address() as AddressInfo).port}${path}`)
  yield* Effect.never
})

const sessions = Layer.provide(Sessions.layer(presets.workspace), LocalDriver.layer())
NodeRuntime.runMain(bridge.pipe(Effect.scoped, Effect.provide([sessions, NodeFileSystem.layer])))
