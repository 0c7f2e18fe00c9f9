import { connect } from "node:net"
import { join } from "node:path"
import { expect, it } from "vitest"
import { bundled } from "../../../test/bundled.js"
import { Caller } from "./rig/Caller.js"
import { callerOf, isAlive, launch, ptyard } from "./rig/onLoopback.js"
import { scratch } from "./rig/scratch.js"

const listening = /^listening on (http:\/\/127\.0\.0\.1:\d+)\n/

it("serves to a token from ptyard token until it is revoked, and logs no secret", async () => {
  const dir = scratch()
  const server = ptyard(["serve", "--dir", dir, "--cwd", dir, "--pty", "--port", "0"])
  const { stdout: token } = await ptyard(["token", "create", "laptop", "--dir", dir]).done
  expect(token).toMatch(/^[\w-]{43}\n$/)
  const url = await server.prints(listening)
  const caller = callerOf(url).as(token.trim())
  const { id } = await caller.create()
  const viewer = await caller.anonymous.view(id, { ticket: await caller.ticket(id) })
  viewer.socket.send("echo $((6 * 7))\r")
  await viewer.sees("42")

  expect((await ptyard(["token", "list", "--dir", dir]).done).stdout).toMatch(/^laptop\tfull\t\d{4}-\S+\n$/)
  expect((await ptyard(["token", "revoke", "laptop", "--dir", dir]).done).status).toBe(0)
  expect((await viewer.closed).code).toBe(1008)
  expect(await server.stop()).toEqual({ status: 143, stdout: `listening on ${url}\n`, stderr: "" })
})

it("says at start-up why terminals are off, and takes over the socket of a server that was killed", async () => {
  const dir = scratch()
  const socket = join(dir, "api.sock")
  const args = ["serve", "--dir", dir, "--socket", socket, "--pty", "--no-pty"]
  const killed = ptyard(args)
  await killed.prints(listening)
  process.kill(killed.pid, "SIGKILL")
  expect((await killed.done).stderr).toBe("ptyard: Terminals are off. Start without --no-pty.\n")

  await ptyard(args).prints(listening)
  expect(await new Caller(() => connect(socket)).status("GET", "/pty")).toBe(501)
})

it("prints a link that signs in with ptyard web, and ends the terminals on a signal", async () => {
  const dir = scratch()
  const server = ptyard(["web", "--dir", dir, "--cwd", dir])
  const link = await server.prints(/(http:\/\/127\.0\.0\.1:\d+\/#token=\S+)\n/)
  const caller = callerOf(link).as(link.split("#token=")[1]!)
  const { id, pid } = await caller.create()
  const viewer = await caller.view(id)
  await server.stop()
  expect([(await viewer.closed).code, isAlive(pid)]).toEqual([1001, false])
})

it("runs the example daemon, with its own route and its hook beside the terminals", async () => {
  const daemon = launch(bundled("examples/daemon.ts"), [], "node", { TOKEN: "secret", PORT: "0" })
  const caller = callerOf(await daemon.prints(/(http:\/\/127\.0\.0\.1:\d+)/)).as("secret")
  expect(await caller.anonymous.ok("GET", "/health")).toBe("ok")
  expect((await caller.ok("GET", "/openapi.json")).paths).toMatchObject({
    "/health": { get: { tags: ["status"] } },
    "/pty": { get: { tags: ["pty"] } },
  })
  const { id, pid } = await caller.create()
  const [viewer, events] = [await caller.view(id), await caller.events()]
  viewer.socket.send('echo "<$DAEMON_TERMINAL>"\r')
  await viewer.sees(`<${id}>`)
  await daemon.stop()
  await events.ended
  expect([(await viewer.closed).code, isAlive(pid)]).toEqual([1001, false])
})
