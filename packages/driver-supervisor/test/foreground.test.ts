import { expect, it } from "@effect/vitest"
import { PtyDriver, presets } from "@ptyard/core"
import { SupervisorDriver } from "@ptyard/driver-supervisor"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { cuttableLink } from "./rig/cuttableLink.js"
import { daemon, patient } from "./rig/index.js"

it.scopedLive("names the foreground program, and goes on without it when the daemon does not know the request", () =>
  Effect.gen(function* () {
    const link = yield* cuttableLink((yield* daemon([])).socket)
    const driver = Context.get(
      yield* Layer.build(SupervisorDriver.layer({ socket: link.socket, timeouts: patient })),
      PtyDriver,
    )
    const { size, reach, graceMs } = presets.default
    const spec = { command: "/bin/cat", args: [], cwd: "/", env: {}, size, reach, graceMs }
    const cat = yield* driver.spawn(spec, () => {})
    yield* Effect.repeat(cat.foreground, { until: (found) => found?.name === "cat" })

    // Misspelt on their way, the requests are as unknown as they are to an older daemon.
    link.meter = (chunk, towards) => {
      const at = towards === "daemon" ? chunk.indexOf("oreground") : -1
      if (at >= 0) chunk.write("x", at)
      return chunk.length
    }
    expect(yield* cat.foreground).toBeUndefined()
    expect(yield* Effect.flip(cat.signalForeground("SIGINT"))).toMatchObject({ reason: "Unsupported" })
    yield* cat.signal("SIGTERM")
    expect(yield* cat.exit).toMatchObject({ signal: "SIGTERM" })
  }),
)

it.scopedLive("tells the ports that a program listens on", () =>
  Effect.gen(function* () {
    const { socket } = yield* daemon([])
    const driver = Context.get(yield* Layer.build(SupervisorDriver.layer({ socket, timeouts: patient })), PtyDriver)
    const { size, reach, graceMs } = presets.default
    const listen =
      "use Socket; socket(S, PF_INET, SOCK_STREAM, 0); bind(S, sockaddr_in(0, INADDR_LOOPBACK)); listen(S, 1); <>"
    const spec = { command: "/usr/bin/perl", args: ["-e", listen], cwd: "/", env: {}, size, reach, graceMs }
    const server = yield* driver.spawn(spec, () => {})
    const [own] = yield* Effect.repeat(server.listeners(), { until: (found) => found.length > 0 })
    expect(yield* server.listeners(own.port)).toEqual([{ ...own, owner: "own" }])
  }),
)
