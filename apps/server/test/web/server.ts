import { once } from "node:events"
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { type AddressInfo, connect, createServer, type Socket } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { LocalDriver } from "@ptyard/embed"
import { serve } from "@ptyard/server"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { onTestFinished, vi } from "vitest"

export const script = (text: string, title?: string) => ({ command: "bash", args: ["-c", text], title })

/** Writes the project's command list, and gives its path. */
export const listCommands = (project: string, lines: Record<string, string>) => {
  const file = join(project, ".pi/commands.json")
  mkdirSync(join(project, ".pi"))
  writeFileSync(file, JSON.stringify(Object.entries(lines).map(([name, command]) => ({ name, command }))))
  return file
}

/** A scope and a home folder that last for one test. Shells start as bash, with nobody's settings. */
export const sandbox = () => {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-web-")))
  const scope = Effect.runSync(Scope.make())
  const stop = () => Effect.runPromise(Scope.close(scope, Exit.void))
  vi.stubEnv("HOME", home)
  vi.stubEnv("SHELL", "/bin/bash")
  vi.stubEnv("LC_ALL", "C.UTF-8")
  onTestFinished(async () => {
    await stop()
    vi.unstubAllEnvs()
    rmSync(home, { recursive: true, force: true })
  })
  const within = <A, E>(effect: Effect.Effect<A, E, Scope.Scope>) => Effect.runPromise(Scope.extend(effect, scope))
  return { home, within, stop }
}

/** A network between a client and the server, which a test can break. */
const openNetwork = async () => {
  const sockets = new Set<Socket>()
  const network = {
    url: "",
    serverPort: 0,
    down: false,
    /** The connection that passes this many more bytes from the server is cut there, in the middle of a frame. */
    cutAfter: Infinity,
    /** What clients send is held here, with all that follows on its connection, until the test lets it go on. */
    stuck: undefined as Array<() => void> | undefined,
    cut: () => {
      network.down = true
      for (const socket of sockets) socket.destroy()
    },
  }
  const relay = createServer({ noDelay: true }, (near) => {
    if (network.down) return near.destroy()
    const far = connect({ port: network.serverPort, host: "127.0.0.1", noDelay: true })
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}))
    let queue: typeof network.stuck
    const pass = (step: () => void) => {
      queue ??= network.stuck
      if (queue) queue.push(step)
      else step()
    }
    near.on("data", (bytes) => pass(() => far.write(bytes)))
    near.on("end", () => pass(() => far.end())).on("close", () => pass(() => far.destroy()))
    far.on("close", () => near.end())
    far.on("data", (bytes) => {
      near.write(bytes.subarray(0, network.cutAfter))
      network.cutAfter -= bytes.length
      if (network.cutAfter > 0) return
      network.cutAfter = Infinity
      far.destroy()
    })
  })
  await once(relay.listen(0, "127.0.0.1"), "listening")
  network.url = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`
  onTestFinished(() => {
    network.cut()
    relay.close()
  })
  return network
}

/** `ptyard web` on real terminals. `link` and `remote` go through the network; `direct` does not. */
export const startServer = async () => {
  const { home, within, stop } = sandbox()
  const project = join(home, "project")
  mkdirSync(project)
  const network = await openNetwork()
  const options = { projects: [project], dir: join(home, "data"), pty: true, page: true, cors: [network.url] }
  const { url, link } = await within(serve({ ...options, driver: LocalDriver.layer() }))
  network.serverPort = Number(new URL(url).port)
  const token = link!.split("=")[1]!
  const remote = { url: network.url, token }
  return { project, network, stop, remote, direct: { url, token }, link: link!.replace(url, network.url) }
}
