// Ports on macOS's path, with Linux's lsof.
import { once } from "node:events"
import { createServer } from "node:net"
import { it } from "@effect/vitest"
import { NodePtyDriver } from "@ptyard/driver-node-pty"
import * as Effect from "effect/Effect"
import { expect, onTestFinished, vi } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { drive } from "./drive.js"

vi.hoisted(() => vi.stubEnv("PTYARD_PROCFS", "0"))

it.scopedLive("tells the program's own listeners from a stranger's", () =>
  Effect.gen(function* () {
    peer("lsof")
    const stranger = createServer().listen(0, "127.0.0.1")
    onTestFinished(() => void stranger.close())
    yield* Effect.promise(() => once(stranger, "listening"))
    const code =
      "import socket; s = socket.create_server(('::1', 0), family=10); print(s.getsockname()[1], 'up'); input()"
    const { program, prints, text } = yield* drive(`${peer("python3")} -c "${code}"; :`)
    yield* prints("up")
    const port = Number.parseInt(text(), 10)
    expect(yield* program.listeners()).toMatchObject([{ port, owner: "own" }])
    expect(yield* program.listeners(port)).toMatchObject([{ port, owner: "own" }])
    expect(yield* program.listeners(stranger.address().port)).toMatchObject([{ owner: "older" }])
  }).pipe(Effect.provide(NodePtyDriver.layer)),
)
