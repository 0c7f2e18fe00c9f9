import { once } from "node:events"
import { mkdirSync, writeFileSync } from "node:fs"
import { createServer, type Server } from "node:http"
import type { AddressInfo } from "node:net"
import { join } from "node:path"
import { serve } from "@hono/node-server"
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response"
import { open } from "@ptyard/embed"
import { attachPty, ptyCreate, ptyList, ptyUpdate, type Remote } from "@ptyard/server/client"
import { createHandler, type Handler, type HandlerOptions } from "@ptyard/server/handler"
import express from "express"
import Fastify from "fastify"
import { Hono } from "hono"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { WebSocket, WebSocketServer } from "ws"
import { isAlive } from "./rig/onLoopback.js"
import { scratch } from "./rig/scratch.js"

const inExpress =
  (...before: Array<any>) =>
  (terminals: Handler) =>
    createServer(express().use([...before, terminals.request], (_, response) => response.send("the host's")))

/** Each has the routes, and answers any other request itself. */
const hosts: Record<string, (terminals: Handler) => Server | Promise<Server>> = {
  Express: inExpress(),
  "Express behind express.json()": inExpress(express.json(), express.urlencoded()),
  "Express, mounted at the prefix": (terminals) =>
    createServer(
      express()
        .use("/terminals", terminals.request)
        .use((_, response) => response.send("the host's")),
    ),
  Fastify: async (terminals) => {
    const app = Fastify().addHook("onRequest", (request, reply, done) =>
      terminals.request(request.raw, reply.raw, done),
    )
    await app.setNotFoundHandler((_, reply) => reply.send("the host's")).ready()
    return app.server
  },
  Hono: async (terminals) => {
    const app = new Hono<any>()
    app.use(async ({ env }, next) => {
      if (terminals.request(env.incoming, env.outgoing, () => {})) return RESPONSE_ALREADY_SENT
      await next()
    })
    app.all("*", (context) => context.text("the host's"))
    const server = serve({ fetch: app.fetch, port: 0, hostname: "127.0.0.1", overrideGlobalObjects: false }) as Server
    await once(server, "listening")
    return server
  },
}

const byCookie = (request) => /user=([^;]*)/.exec(request.headers.cookie ?? "")?.[1]

const start = async (options: Partial<HandlerOptions> = {}, host = hosts.Express!) => {
  const project = scratch()
  const terminals = await createHandler({ prefix: "/terminals", projects: [project], authorize: byCookie, ...options })
  const server = (await host(terminals)).on("upgrade", terminals.upgrade)
  if (!server.listening) await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(async () => {
    await terminals.close()
    server.close().closeAllConnections()
  })
  const { port } = server.address() as AddressInfo
  const origin = `http://127.0.0.1:${port}`
  const as = (user: string) => {
    const withCookie = (url: string, init: any = {}) =>
      fetch(url, { ...init, headers: { cookie: `user=${user}`, ...init.headers } })
    const url = origin + (options.prefix ?? "/terminals")
    return { url, fetch: withCookie, call: (path: string, init?: RequestInit) => withCookie(url + path, init) }
  }
  return { terminals, server, origin, as, alice: as("alice") }
}

const attach = (remote: Remote, ptyId: string, cursor?: number) => {
  const seen = { text: "" }
  const attachment = attachPty(remote, {
    ptyId,
    cursor,
    onData: (text) => Object.assign(seen, { text: seen.text + text }),
  })
  onTestFinished(attachment.close)
  return Object.assign(seen, { send: attachment.send, ended: attachment.ended })
}

const json = (body: unknown) => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
})

const statusOfSocket = (url: string, headers = {}) =>
  new Promise((resolve) => {
    const socket = new WebSocket(url.replace("http", "ws"), { headers }).on("error", () => {})
    socket.on("open", () => resolve(101)).on("unexpected-response", (_, { statusCode }) => resolve(statusCode))
    onTestFinished(() => socket.terminate())
  })

describe.each(Object.entries(hosts))("in %s", (_, host) => {
  it("serves a terminal, its socket and its events to its owner alone, and leaves other paths to the host", async () => {
    const { alice, as, origin } = await start({}, host)
    const events = (await alice.call("/event")).body!.pipeThrough(new TextDecoderStream()).getReader()
    expect((await events.read()).value).toContain("server.connected")
    const { id } = await ptyCreate(alice, { command: "sh", args: ["-c", 'read a; stty size; echo "<$a>"; exit 3'] })
    expect((await events.read()).value).toContain("pty.created")
    await ptyUpdate(alice, id, { size: { cols: 91, rows: 17 } })

    expect(await ptyList(as("bob"))).toEqual([])
    expect((await attach(as("bob"), id).ended).error).toMatchObject({ status: 404 })
    await expect(ptyList(as(""))).rejects.toMatchObject({ status: 401 })

    const terminal = attach(alice, id)
    terminal.send("é\r")
    expect(await terminal.ended).toEqual({ reason: "exited", exitCode: 3 })
    expect(terminal.text).toBe("é\r\n17 91\r\n<é>\r\n")

    const session = await (await alice.call("/pty-sessions", json({ command: "echo", args: ["hi"] }))).json()
    expect(await (await alice.call(`/pty-sessions/${session.id}/wait`, json({}))).json()).toMatchObject({ text: "hi" })
    for (const path of ["/", "/pty", "/terminals", "/terminals/help", "/terminals/commands/help", "/terminalspty"])
      expect(await (await fetch(origin + path)).text()).toBe("the host's")
  })
})

it("starts nothing for a body that another parser has spoilt, and takes one that it kept as text", async () => {
  const form = { method: "POST", headers: { "content-type": "application/x-www-form-urlencoded" } }
  const body = JSON.stringify({ command: "cat" })
  const { alice } = await start({}, inExpress(express.urlencoded(), express.text(), express.json({ limit: "9mb" })))
  expect((await (await alice.call("/pty", { ...form, body })).json()).message).toContain("Another middleware")
  expect((await alice.call("/pty", json({ title: "x".repeat(3_000_000) }))).status).toBe(413)
  expect(await ptyList(alice)).toEqual([])
  expect(await (await alice.call("/pty", { method: "POST", body })).json()).toMatchObject({ command: "cat" })
})

it("refuses a cookie that comes from another site's page, unless that site is listed", async () => {
  const { alice, origin } = await start({ cors: ["https://app.test"] })
  const { id } = await ptyCreate(alice, { command: "cat" })
  const from = async (origin: string) => [
    (await alice.call("/pty", { method: "POST", headers: { origin }, body: '{"command":"cat"}' })).status,
    await statusOfSocket(`${alice.url}/pty/${id}/connect`, { origin, cookie: "user=alice" }),
  ]
  for (const other of ["https://other.test", "null"]) expect(await from(other)).toEqual([403, 403])
  expect(await ptyList(alice)).toHaveLength(1)
  for (const own of [origin, "https://app.test"]) expect(await from(own)).toEqual([200, 101])
  expect(await statusOfSocket(`${alice.url}/pty/${id}/connect`)).toBe(401)
  const { headers } = await alice.call("/pty", { headers: { origin: "https://app.test" } })
  expect(headers.get("access-control-allow-credentials")).toBe("true")
})

it("lets nobody in when authorize throws or gives what is no name, and keeps its words from the caller", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {})
  for (const authorize of [() => Promise.reject(new Error("secret")), () => ({ id: 1 }), () => true] as Array<any>) {
    const response = await (await start({ authorize })).alice.call("/pty")
    expect([response.status, await response.text()]).toEqual([500, expect.not.stringContaining("secret")])
  }
  expect(logged.mock.calls.join()).toMatch(/secret.*type object.*type boolean/s)
})

it.each([
  [{ authorize: undefined }, /authorize must be a function/],
  [{ projects: [] }, /projects must be a list/],
  [{ projects: ["/no/such/directory"] }, /no\/such\/directory/],
  [{ prefix: "terminals" }, /prefix must be/],
  [{ cors: ["*"] }, /is not an origin/],
  [{ yard: Promise.resolve() }, /what open\(\) resolves to/],
  [{ rules: { maxSessions: 0 } }, /maxSessions/],
])("refuses the option %o", (options: any, message) => expect(start(options)).rejects.toThrow(message))

it("leaves another listener its sockets, and closes those that nobody listens for", async () => {
  const { server, origin } = await start()
  expect(await statusOfSocket(`${origin}/chat`)).toBe(404)
  const chat = new WebSocketServer({ noServer: true })
  server.on("upgrade", (request, socket, head) => chat.handleUpgrade(request, socket, head, () => {}))
  expect(await statusOfSocket(`${origin}/chat`)).toBe(101)
})

it("serves the page and the API's document under the prefix, or with none", async () => {
  const { alice, origin } = await start({ page: true })
  const page = await fetch(`${origin}/terminals?directory=x`)
  expect(page.url).toBe(`${origin}/terminals/?directory=x`)
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await page.text())!
  expect((await fetch(new URL(script!, page.url))).headers.get("content-type")).toContain("javascript")
  expect(await (await alice.call("/openapi.json")).json()).toMatchObject({ servers: [{ url: "/terminals" }] })
  const bare = await start({ prefix: "" })
  expect([await ptyList(bare.alice), await (await fetch(bare.origin)).text()]).toEqual([[], "the host's"])
})

it("ends its terminals and their sockets as it closes", async () => {
  const { alice, terminals } = await start()
  const { id, pid } = await ptyCreate(alice, { command: "cat" })
  const socket = new WebSocket(`${alice.url}/pty/${id}/connect`.replace("http", "ws"), {
    headers: { cookie: "user=alice" },
  })
  await once(socket, "open")
  const events = (await alice.call("/event")).text()
  const [[code]] = await Promise.all([once(socket, "close"), terminals.close(), terminals.close()])
  expect([code, isAlive(pid), await (await alice.call("/pty")).text()]).toEqual([1001, false, "the host's"])
  expect(await events).toContain("server.stopping")
})

it("shares the host's yard by owner and project, also after the host closes an owner, and leaves it running", async () => {
  const yard = await open()
  onTestFinished(() => yard.close())
  const projects = [scratch(), scratch()]
  const { alice, as, terminals } = await start({ yard, projects })
  const hostsOwn = await yard.forOwner("alice").spawn({ command: "cat" })
  attach(alice, hostsOwn.id).send("from the browser\r")
  await hostsOwn.expect("from the browser")
  expect(await ptyList(as("bob"))).toEqual([])

  const runIn = async (directory: string) => {
    mkdirSync(join(directory, ".pi"))
    writeFileSync(join(directory, ".pi/commands.json"), '{"version":1,"commands":[{"name":"dev","command":"cat"}]}')
    return (await alice.call(`/commands/dev/run?directory=${directory}`, json({}))).json()
  }
  const [first, second] = [await runIn(projects[0]!), await runIn(projects[1]!)]
  expect((await ptyList(alice)).map(({ id }) => id)).toEqual([hostsOwn.id, first.id])
  expect(await ptyList(alice, { directory: projects[1] })).toMatchObject([{ id: second.id, cwd: projects[1] }])
  expect((await alice.call(`/pty/${second.id}`)).status).toBe(404)

  await yard.forOwner("alice").close()
  const { id, pid } = await ptyCreate(alice, { command: "cat" })
  const waiting = await alice.call(`/pty-sessions/${id}/wait`, {
    method: "POST",
    headers: { accept: "application/x-ndjson" },
  })
  await terminals.close()
  await waiting.text().catch(() => {})
  expect([isAlive(pid), await yard.owners()]).toEqual([true, ["alice"]])
})

it("gives the yard's own sessions to whoever the host says, and not to a user who takes the yard's name", async () => {
  const yard = await open()
  onTestFinished(() => yard.close())
  const { as } = await start({
    yard,
    authorize: (request) => (byCookie(request) === "admin" ? yard : byCookie(request)),
  })
  const { id } = await yard.spawn({ command: "cat" })
  expect(await ptyList(as("admin"))).toMatchObject([{ id }])
  await expect(ptyList(as(yard.name))).rejects.toMatchObject({ status: 401 })
})

it("ends an attachment that no retry could mend", async () => {
  const { alice, server, terminals, origin } = await start()
  const { id } = await ptyCreate(alice, { command: "cat" })
  expect((await attach(alice, id, 1.5).ended).error).toMatchObject({ status: 400 })
  expect((await attach({ url: origin }, id).ended).error).toMatchObject({ code: "bad_response" })
  server.off("upgrade", terminals.upgrade)
  expect(await attach(alice, id).ended).toMatchObject({
    reason: "refused",
    error: { status: 501, message: expect.stringContaining('server.on("upgrade"') },
  })
})
