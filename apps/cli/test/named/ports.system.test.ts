import { once } from "node:events"
import { writeFileSync } from "node:fs"
import { connect, createServer } from "node:net"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { root } from "../../../../scripts/workspace.js"
import { userOfFile } from "./rig.js"

const { project } = userOfFile()

const listening = async () => {
  const server = createServer()
  onTestFinished(() => void server.close())
  await once(server.listen(0, "127.0.0.1"), "listening")
  return { server, port: server.address().port }
}

const redis = (port: number) => [peer("redis"), "--bind", "127.0.0.1", "--port", `${port}`, "--save", ""]

it("starts Vite in one call, and tells and lists the port that it chose", async () => {
  const { run, directory, listed } = project()
  writeFileSync(join(directory, "index.html"), "served")
  const { port: taken } = await listening()
  const vite = [process.execPath, join(root, "node_modules/vite/bin/vite.js"), "--host", "127.0.0.1", `--port=${taken}`]
  const { status, stderr } = await run("start", "dev", "--port", "any", "--timeout", "120", "--", ...vite)
  const port = Number(/Port (\d+) is open/.exec(stderr)?.[1])
  expect([status, port > taken]).toEqual([0, true])
  expect(await (await fetch(`http://127.0.0.1:${port}`)).text()).toContain("served")
  expect(await listed()).toMatchObject([{ name: "dev", ports: [port] }])
  expect((await run("list")).stdout).toContain(`:${port}`)
  expect(JSON.parse((await run("wait", "dev", "--port", "any", "--json")).stdout)).toMatchObject({
    reason: "port",
    port,
  })
})

it("waits for a database server, and is not fooled by a stranger on its port", async () => {
  const { run } = project()
  const { server, port } = await listening()
  const start = () => run("start", "db", "--port", `${port}`, "--timeout", "120", "--", ...redis(port))
  expect(await start()).toMatchObject({ status: 1, stderr: expect.stringContaining("Another process had the port") })

  await once(server.close(), "close")
  expect((await start()).status).toBe(0)
  const socket = connect(port, "127.0.0.1").end("PING\r\n")
  expect(String(await once(socket, "data"))).toBe("+PONG\r\n")
  expect((await start()).status).toBe(0)
})

it("fails when the program ends well without having opened the port", async () => {
  expect((await project().run("start", "none", "--port", "any", "--", "true")).status).toBe(125)
})

it("refuses what is no port", async () => {
  const { status, stderr } = await project().run("start", "none", "--port", "http", "--", "true")
  expect([status, stderr]).toEqual([125, expect.stringContaining("--port")])
})
