import { once } from "node:events"
import { connect, createServer } from "node:net"
import { expect, it, onTestFinished } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { openYard } from "./rig.js"

/** A server of the test's own, which is a stranger to every terminal. */
const stranger = async (port = 0) => {
  const server = createServer()
  onTestFinished(() => void server.close())
  await once(server.listen(port, "127.0.0.1"), "listening")
  return { port: server.address().port, close: () => once(server.close(), "close") }
}

const freePort = async () => {
  const { port, close } = await stranger()
  await close()
  return port
}

/** A command that listens once it has been given a line, and takes a single connection. */
const server = (port: number, address = "127.0.0.1") =>
  `${peer("python3")} -c "import socket; input('? '); s = socket.create_server(('${address}', ${port}), family=socket.AF_INET${address.includes(":") ? 6 : ""}); s.accept(); print('served')"`

const soon = { timeoutMs: 300 }

it.each([
  ["node-pty", "127.0.0.1"],
  ["node-pty", "0.0.0.0"],
  ["node-pty", "::1"],
  ["script", "::"],
])("on %s, ends when a port on %s takes connections, and makes none itself", async (driver, address) => {
  const [{ sh }, port] = [await openYard({ driver }), await freePort()]
  const session = await sh(server(port, address))
  expect(await session.wait({ port, ...soon })).toMatchObject({ reason: "timeout" })
  expect(await session.ports()).toEqual([])
  expect(await session.send({ text: "\n" }, { port })).toMatchObject({ reason: "port", port })
  expect(await session.wait({ port: "any" })).toMatchObject({ reason: "port", port })
  expect(await session.ports()).toEqual([port])
  connect(port, address.includes(":") ? "::1" : "127.0.0.1")
    .on("error", () => {})
    .end()
  expect((await session.wait()).text).toContain("served")
  expect(await session.ports()).toEqual([])
})

it("does not count a stranger that had the port first, and ends at the crash that this causes", async () => {
  const [{ sh }, { port }] = [await openYard(), await stranger()]
  const session = await sh(server(port))
  expect(await session.wait({ port, ...soon })).toMatchObject({ reason: "timeout", portTaken: true })
  expect(await session.wait({ port: "any", ...soon })).toMatchObject({ reason: "timeout" })
  expect(await session.send({ text: "\n" }, { port })).toMatchObject({ reason: "exit", portTaken: true })
  await expect(session.expect({ port })).rejects.toThrow(`Expected port ${port} to open, but the program ended`)
})

it("counts a stranger that opens the port after the program began, as a container's does", async () => {
  const [{ sh }, waitedFor, other] = [await openYard(), await freePort(), await freePort()]
  const session = await sh("exec sleep 600")
  expect((await session.wait({ port: waitedFor, ...soon })).reason).toBe("timeout")
  await Promise.all([stranger(waitedFor), stranger(other)])
  for (const port of [waitedFor, other, other])
    expect(await session.wait({ port })).toMatchObject({ reason: "port", port })
})

it("at a shell, goes by the start of the command, and not of the shell", async () => {
  const { spawn } = await openYard()
  const shell = await spawn({ command: "bash", args: ["--norc"], shellIntegration: true })
  await shell.wait({ pattern: "never", ...soon })
  const { port } = await stranger()
  const line = (port: number) => ({ lines: [`echo | ${server(port)}`] })
  expect(await shell.send(line(port), { port, command: "fails" })).toMatchObject({ reason: "input", commandExit: 1 })

  const inBackground = { lines: [`echo | ${server(0)} &`] }
  const first = await shell.send(inBackground, { port: "any" })
  const second = await shell.send(inBackground, { port: "any" })
  expect(await shell.ports()).toEqual([first.port, second.port].sort((a, b) => a - b))
})

it("refuses a number that is no port", async () => {
  const session = await (await openYard()).sh("exec sleep 600")
  for (const port of [0, 65_536, "80"])
    await expect(session.wait({ port })).rejects.toMatchObject({ _tag: "InvalidArgumentError", field: "port" })
})
