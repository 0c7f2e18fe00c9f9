// A daemon of another release, and a pipe of another user's.
import { once } from "node:events"
import { mkdirSync, rmSync } from "node:fs"
import { createServer, request } from "node:http"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { findHome, Link, makeKey } from "@ptyard/embed/daemon"
import { expect, it, onTestFinished } from "vitest"
import { ptyardLine } from "../cli.js"
import { user, userOfFile } from "./rig.js"

const shared = userOfFile()

const listenIn = async (home: string, answer: Parameters<typeof createServer>[1]) => {
  mkdirSync(home, { recursive: true, mode: 0o700 })
  const server = createServer(answer).listen(join(home, "daemon.sock"))
  onTestFinished(() => void server.close().closeAllConnections())
  await once(server, "listening")
  return server
}

it("leaves another release's daemon alone while terminals run in it, and replaces it once none does", async () => {
  const { run, home } = shared
  const [paths, running] = [[], ["dev", "v1.2"]]
  // Like 0.2.0's, it is a server of Node's that knows no expectation, and has the two routes that never change.
  const old = await listenIn(home, ({ url }, response) => {
    paths.push(url)
    const message = `Terminals are running: ${running.join(", ")}. See ptyard list --all; then kill them, or add --force.`
    if (url === "/daemon/status") response.end(JSON.stringify({ pid: 7, release: "0.1.9", running: 2, ended: 0 }))
    else if (running.length > 0) response.writeHead(400).end(JSON.stringify({ message }))
    else old.close().closeAllConnections()
  })
  expect(await run("start", "new", "--", "cat")).toMatchObject({
    stderr: expect.stringMatching(/another release.*: dev, v1\.2\. .*ptyard daemon stop --force/),
    status: 125,
  })
  expect((await run("daemon", "status")).stdout).toContain("0.1.9 (this command is")
  running.length = 0
  expect(await run("start", "new", "--until", "input", "--", "cat")).toEqual({ stdout: "", stderr: "", status: 0 })
  expect(paths).toEqual(["/daemon/stop", "/daemon/status", "/daemon/stop"])
})

it("refuses a later release's request before it acts on it", async () => {
  await shared.run("start", "kept", "--no-wait", "--", "cat")
  const target = { socketPath: join(shared.home, "daemon.sock"), method: "POST", agent: false }
  const path = `/pty-sessions/kept/remove?directory=${shared.directory}`
  const [response] = await once(
    request({ ...target, path, headers: { expect: "ptyard-protocol=9999" } }).end(),
    "response",
  )
  expect([response.statusCode, await shared.listed()]).toEqual([
    417,
    expect.arrayContaining([expect.objectContaining({ name: "kept" })]),
  ])
})

// Windows is simulated: these are Unix sockets, which the client is told to distrust as it does a pipe.
const asPipe = (directory: string) => ({ ...findHome(directory), isPipe: true })
const spawnThrough = (home, project: string) =>
  new Link(home, project, () => ptyardLine).call("/pty-sessions", '{ "command": "cat", "env": { "KEY": "secret" } }')

it("sends nothing of the user's to a pipe whose server cannot prove that it has the user's key", async () => {
  const { home, directory } = user()
  let heard = ""
  await listenIn(home, () => {}).then((server) =>
    server
      .on("checkExpectation", (...exchange) => server.emit("request", ...exchange))
      .on("request", async (incoming, response) => {
        heard += incoming.url + incoming.rawHeaders + (await text(incoming))
        response.writeHead(200, { "ptyard-proof": incoming.headers["ptyard-challenge"] ?? "" }).end("{}")
      }),
  )
  await makeKey(asPipe(home))
  await expect(spawnThrough(asPipe(home), directory)).rejects.toThrow("is not your daemon's")
  expect([heard.includes("/daemon/status"), heard.includes("secret"), heard.includes("project-")]).toEqual([
    true,
    false,
    false,
  ])
  rmSync(join(home, "daemon.sock"))
})

it("uses a pipe whose server proves it", async () => {
  await shared.run("start", "kept", "--no-wait", "--", "cat")
  await makeKey(asPipe(shared.home))
  expect(JSON.parse(await spawnThrough(asPipe(shared.home), shared.directory))).toMatchObject({ status: "running" })
})
