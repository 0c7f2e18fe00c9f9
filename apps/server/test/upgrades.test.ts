import { once } from "node:events"
import type { AddressInfo, Socket } from "node:net"
import { connect } from "node:net"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { Projects, PtyApi, PtyServer, Tokens } from "@ptyard/server"
import { FakeDriver } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, it, onTestFinished } from "vitest"
import { listen, makeApp } from "../src/host/listen.js"
import { eventually } from "./rig/Caller.js"
import { untilTestEnds } from "./rig/inMemory.js"

/** Asks a new server for an upgrade, as a client that never closes by itself. Gives both ends of the connection. */
const askToUpgrade = async (path: string, token = "secret") => {
  const handlers = PtyServer.layer(PtyApi).pipe(
    Layer.provide([Tokens.layer(["secret"]), Projects.layer(["/app"])]),
    Layer.provide([new FakeDriver().layer, NodeFileSystem.layer]),
  )
  const { server, stop } = await untilTestEnds(
    Effect.all({ server: Effect.flatMap(makeApp(handlers), (app) => listen(app, { host: "127.0.0.1", port: 0 })) }),
  )
  const client = connect({ host: "127.0.0.1", port: (server.address() as AddressInfo).port, allowHalfOpen: true })
  onTestFinished(() => void client.destroy())
  const headers = ["Host: x", `Authorization: Bearer ${token}`, "Connection: Upgrade", "Upgrade: websocket"]
  client.on("error", () => {}).write(`GET ${path} HTTP/1.1\r\n${headers.join("\r\n")}\r\n\r\n`)
  const [[accepted], [reply]] = await Promise.all([once(server, "connection"), once(client, "data")])
  return { client, accepted: accepted as Socket, status: Number(`${reply}`.split(" ")[1]), stop }
}

it.each([
  ["/pty/a/connect", "wrong", 401],
  ["/nowhere", "secret", 404],
  ["/pty", "secret", 200],
])("closes the connection of an upgrade to %s that it has answered", async (path, token, expected) => {
  const { accepted, status } = await askToUpgrade(path, token)
  expect(status).toBe(expected)
  await eventually(() => expect(accepted.destroyed).toBe(true))
})

it("closes an event stream that asked for an upgrade, when its client has hung up", async () => {
  const { accepted, client } = await askToUpgrade("/event")
  client.end()
  await eventually(() => expect(accepted.destroyed).toBe(true))
})

it("leaves no such connection open when it stops", async () => {
  const { accepted, stop } = await askToUpgrade("/event")
  await stop()
  expect(accepted.destroyed).toBe(true)
})
