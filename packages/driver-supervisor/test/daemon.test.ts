import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "@effect/vitest"
import { Supervisor, SupervisorDriver } from "@ptyard/driver-supervisor"
import { FakeDriver } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { cuttableLink } from "./rig/cuttableLink.js"
import { host } from "./rig/host.js"
import { binaries, daemon, folder, isRunning, patient, sh, supervisor, until } from "./rig/index.js"
import { StrictClient } from "./rig/StrictClient.js"

const family = sh(
  `setsid nohup sh -c 'echo "<$$>" >&3; exec sleep 600' 3>&1 >/dev/null 2>&1 & echo "<$$>"; exec sleep 600`,
)
const modeOf = (path: string) => statSync(path).mode & 0o777

const complaint = (...args: Array<string>) =>
  Effect.flatMap(supervisor(args), ({ status, said }) => Effect.map(status, (code) => `${code} ${said.stderr}`))

const onFake = (fake: FakeDriver, limits = {}) =>
  Effect.gen(function* () {
    const context = yield* Layer.build(fake.layer)
    return yield* Effect.provide(Supervisor.listen({ socket: join(yield* folder, "s"), limits }), context)
  })

it.scopedLive("listens in a private folder by default, and removes its socket when stopped", () =>
  Effect.gen(function* () {
    const base = yield* folder
    const { XDG_RUNTIME_DIR: _, ...env } = process.env
    for (const variable of ["XDG_RUNTIME_DIR", "XDG_STATE_HOME"]) {
      const running = yield* supervisor([], { ...env, [variable]: join(base, variable) })
      const socket = join(base, variable, "ptyard/supervisor.sock")
      yield* until(() => running.said.stdout === `listening on ${socket}\n`)
      expect([modeOf(socket), modeOf(join(socket, ".."))]).toEqual([0o600, 0o700])
      running.process.kill("SIGTERM")
      expect([yield* running.status, existsSync(socket)]).toEqual([143, false])
    }
  }),
)

it.scopedLive("refuses a live socket, replaces a stale one, and leaves any other file alone", () =>
  Effect.gen(function* () {
    const first = yield* daemon()
    expect(yield* complaint("--socket", first.socket)).toMatch(/^1 .*another supervisor is listening/)
    yield* SupervisorDriver.probe({ socket: first.socket, timeouts: patient })
    first.process.kill("SIGKILL")
    yield* first.status
    yield* SupervisorDriver.probe({ socket: (yield* daemon([], first.socket)).socket, timeouts: patient })
    const file = join(yield* folder, "file")
    writeFileSync(file, "mine")
    expect(yield* complaint("--socket", file)).toMatch(/a file is there already/)
    expect(readFileSync(file, "utf8")).toBe("mine")
  }),
)

it.scopedLive("names the option that is wrong", () =>
  Effect.gen(function* () {
    const socket = join(yield* folder, "s")
    expect(yield* complaint("--socket", socket, "--user")).toBe("1 ptyard: --user needs --systemd.\n")
    expect(yield* complaint("--socket", socket, "--driver", "supervisor")).toMatch(/--driver must be one of auto/)
    expect(yield* complaint("--socket", socket, "--stdio", "--systemd")).toMatch(/--systemd has no effect on a relay/)
    expect(yield* complaint("--socket", socket + "x".repeat(110))).toMatch(/Choose a shorter one/)
  }),
)

it.scopedLive("ends every program at SIGTERM, and tells every client how", () =>
  Effect.gen(function* () {
    const running = yield* daemon()
    const alice = yield* host({ socket: running.socket, durable: "a" })
    const programs = [yield* alice.spawn(family), yield* alice.keep(family)]
    const [plain, idle] = yield* Effect.replicateEffect(
      Effect.promise(() => StrictClient.connect(running.socket)),
      2,
    )
    plain!.start("exec sleep 600")
    yield* until(() => plain!.unit && programs.every(({ tape }) => tape.pids.length === 2))
    running.process.kill("SIGTERM")
    for (const { process } of programs) expect(yield* process.exit).toEqual({ exitCode: null, signal: "SIGTERM" })
    expect(yield* Effect.promise(() => plain!.ending)).toEqual({ code: 2, status: 15, result: "signal" })
    expect(yield* Effect.promise(() => idle!.ending)).toEqual({ error: "The supervisor is shutting down." })
    yield* running.status
    expect(programs.flatMap(({ tape }) => tape.pids).filter(isRunning)).toEqual([])
  }),
)

it.scopedLive("leaves no program at SIGKILL, and its clients get an error, never an exit", () =>
  Effect.gen(function* () {
    const running = yield* daemon()
    const alice = yield* host({ socket: running.socket, durable: "a", timeouts: { reconnectMs: 200 } })
    const programs = [yield* alice.spawn(family), yield* alice.keep(family)]
    yield* until(() => programs.every(({ tape }) => tape.pids.length === 2))
    running.process.kill("SIGKILL")
    for (const { process } of programs) {
      expect(yield* Effect.flip(process.exit)).toMatchObject({ _tag: "DriverError", reason: "Disconnected" })
      expect(yield* Effect.flip(process.write(Buffer.from("x")))).toMatchObject({ reason: "Failed" })
    }
    yield* until(() => !programs.some(({ tape }) => tape.pids.some(isRunning)))
    expect(yield* Effect.flip(alice.spawn(family))).toMatchObject({ reason: "Unavailable" })

    yield* daemon([], running.socket)
    expect(yield* alice.list).toEqual([])
    expect(yield* (yield* alice.spawn(sh("exit 4"))).process.exit).toMatchObject({ exitCode: 4 })
  }),
)

it.scopedLive("ends a program that is not durable when its link is cut", () =>
  Effect.gen(function* () {
    const link = yield* cuttableLink((yield* daemon()).socket)
    const { process, tape } = yield* (yield* host({ socket: link.socket })).spawn(family)
    yield* until(() => tape.pids.length === 2)
    link.cut()
    expect(yield* Effect.flip(process.exit)).toMatchObject({ reason: "Disconnected" })
    yield* until(() => !tape.pids.some(isRunning))
  }),
)

it.scopedLive("ends the program of a remote client that has gone silent", () =>
  Effect.gen(function* () {
    const link = yield* cuttableLink((yield* daemon()).socket)
    const command = [process.execPath, binaries.supervisor(), "--stdio", "--socket", link.socket]
    const { process: program } = yield* (yield* host({ command, timeouts: { silenceMs: 3_000 } })).spawn(
      sh("exec sleep 600"),
    )
    link.stall()
    expect((yield* Effect.flip(program.exit)).message).toMatch(/Nothing came for 3000 ms/)
    yield* until(() => !isRunning(program.pid))
  }),
)

it.scopedLive("turns away a connection past its limit, and one that never starts", () =>
  Effect.gen(function* () {
    const alice = yield* host({ socket: yield* onFake(new FakeDriver(), { connections: 2 }) })
    yield* alice.spawn(sh(""))
    expect((yield* Effect.flip(alice.spawn(sh("")))).message).toMatch(/already has 2 connections/)
    const socket = yield* onFake(new FakeDriver(), { firstFrameMs: 50 })
    const mute = yield* Effect.promise(async () => (await StrictClient.connect(socket)).ending)
    expect(mute).toEqual({ error: "Try again: no START or request came within 50 ms." })
  }),
)

it.scopedLive("passes on its own driver's capabilities, survivors and loss", () =>
  Effect.gen(function* () {
    const fake = new FakeDriver({ capabilities: { exactSignals: false } })
    const alice = yield* host({ socket: yield* onFake(fake) })
    expect(alice.capabilities).toEqual({ ...SupervisorDriver.capabilities, exactSignals: false })
    const stubborn = yield* alice.spawn(sh("", { graceMs: 0 }))
    fake.spawned[0]!.unkillable = true
    expect(yield* Effect.flip(stubborn.process.terminate)).toMatchObject({
      _tag: "TerminateError",
      survivors: [stubborn.process.pid],
    })
    fake.spawned[0]!.unkillable = false
    const lost = yield* alice.spawn(sh(""))
    fake.spawned[1]!.disconnect()
    expect(yield* Effect.flip(lost.process.exit)).toMatchObject({ _tag: "DriverError" })
  }),
)

it.scopedLive("gives up on a start that takes too long, and leaves no program", () =>
  Effect.gen(function* () {
    const gate = yield* Effect.makeLatch()
    const fake = new FakeDriver({ beforeSpawn: () => gate.await })
    const alice = yield* host({ socket: yield* onFake(fake), timeouts: { startMs: 50 } })
    expect((yield* Effect.flip(alice.spawn(sh("")))).message).toMatch(/did not start within 50 ms/)
    yield* gate.open
    yield* until(() => fake.spawned.length === 1 && fake.live.length === 0)
  }),
)
