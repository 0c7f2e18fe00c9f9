// node server.cjs express|fastify|hono: mounts the routes as docs/mounting.md does, and prints a terminal's answer.
const { once } = require("node:events")
const { attachPty, ptyCreate } = require("ptyard/server/client")
const { createHandler } = require("ptyard/server/handler")

const hosts = {
  express: (terminals) => {
    const express = require("express")
    return express().use(express.json(), terminals.request).listen(0, "127.0.0.1")
  },
  fastify: async (terminals) => {
    const app = require("fastify")()
    app.addHook("onRequest", (request, reply, done) => terminals.request(request.raw, reply.raw, done))
    await app.listen({ port: 0, host: "127.0.0.1" })
    return app.server
  },
  hono: (terminals) => {
    const { RESPONSE_ALREADY_SENT } = require("@hono/node-server/utils/response")
    const app = new (require("hono").Hono)()
    app.use("/terminals/*", async ({ env }, next) =>
      terminals.request(env.incoming, env.outgoing, () => {}) ? RESPONSE_ALREADY_SENT : next(),
    )
    return require("@hono/node-server").serve({ fetch: app.fetch, port: 0, hostname: "127.0.0.1" })
  },
}

const main = async () => {
  const authorize = (request) => request.headers.authorization === "Bearer key" && "alice"
  const terminals = await createHandler({ prefix: "/terminals", projects: ["."], authorize })
  const server = (await hosts[process.argv[2]](terminals)).on("upgrade", terminals.upgrade)
  if (!server.listening) await once(server, "listening")
  const remote = { url: `http://127.0.0.1:${server.address().port}/terminals`, token: "key" }
  const { id } = await ptyCreate(remote, { command: "sh", args: ["-c", "read a; echo $((a * 7))"] })
  const terminal = attachPty(remote, { ptyId: id, onData: (text) => process.stdout.write(text) })
  terminal.send("6\r")
  console.log((await terminal.ended).reason)
  await terminals.close()
  server.close()
}

main()
