import { existsSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "@effect/vitest"
import { Durability, Sessions } from "@ptyard/core"
import { Supervisor, SupervisorDriver } from "@ptyard/driver-supervisor"
import { FakeDriver } from "@ptyard/testing"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { onTestFinished, vi } from "vitest"
import { awaitFile, host } from "./rig/host.js"
import { daemon, folder, isRunning, patient, sh, until } from "./rig/index.js"
import { frame, StrictClient } from "./rig/StrictClient.js"
import { Tape } from "./rig/Tape.js"

it.scopedLive("neither lists nor hands over a program that its expiry is ending", () =>
  Effect.gen(function* () {
    const base = yield* folder
    const [told, go] = [join(base, "told"), join(base, "go")]
    const alice = yield* host({ socket: (yield* daemon(["--expiry", "1"])).socket, durable: "a" })
    const script = `trap ': >${told}' TERM HUP; echo ready; ${awaitFile(go)}`
    const { key, pid } = yield* Effect.gen(function* () {
      const { process, tape } = yield* alice.keep(sh(script, { graceMs: 20_000 }))
      yield* until(() => tape.text.includes("ready"))
      return { key: (yield* alice.list)[0]!.key, pid: process.pid }
    }).pipe(Effect.scoped)
    yield* until(() => existsSync(told))
    expect(yield* alice.list).toEqual([])
    expect((yield* Effect.flip(alice.attach(key))).message).toMatch(/no longer has this session/)
    writeFileSync(go, "")
    yield* until(() => !isRunning(pid))
  }),
)

it.scopedLive("opens a registry though a session goes between the list and the attach", () =>
  Effect.gen(function* () {
    const driver = SupervisorDriver.layer({ socket: (yield* daemon()).socket, durable: "a", timeouts: patient })
    yield* Effect.flatMap(Sessions.forOwner("alice"), (owner) =>
      Effect.forEach(["gone", "kept"], (name) => owner.spawn({ name, command: "cat" })),
    ).pipe(Effect.provide(Layer.provide(Sessions.layer(), driver)))

    const context = yield* Layer.build(driver)
    const real = Context.get(context, Durability)
    const stale = yield* real.list
    yield* (yield* real.attach(stale[0]!.key, new Tape())).forget
    const lists = [Effect.succeed(stale)]
    const late = Context.add(context, Durability, { ...real, list: Effect.suspend(() => lists.pop() ?? real.list) })
    const listed = yield* Effect.flatMap(Sessions.forOwner("alice"), (owner) => owner.list).pipe(
      Effect.provide(Layer.provide(Sessions.layer(), Layer.succeedContext(late))),
    )
    expect(listed).toMatchObject([{ id: "kept" }])
  }),
)

it.scopedLive("sets no expiry for a program that STOP has ended, as the timer would hold its output", () =>
  Effect.gen(function* () {
    const expiryMs = 7_654_321
    const timers = vi.spyOn(globalThis, "setTimeout")
    onTestFinished(() => timers.mockRestore())
    const listen = Supervisor.listen({ socket: join(yield* folder, "s"), limits: { expiryMs } })
    const socket = yield* Effect.provide(listen, yield* Layer.build(new FakeDriver().layer))
    const expiriesAfter = (last: Buffer) =>
      Effect.gen(function* () {
        const client = yield* Effect.promise(() => StrictClient.connect(socket))
        let heard = ""
        client.socket.removeAllListeners("data").on("data", (chunk) => (heard += chunk))
        client.socket.write(frame(17, '{"id":1,"op":"hello"}'))
        client.start("", { durable: { host: "a", claim: "", label: "", cursor: 0, holdMs: 0 } })
        yield* until(() => heard.includes('"pid"'))
        client.socket.write(Buffer.concat([frame(19, Buffer.alloc(8)), last]))
        yield* Effect.promise(() => client.ending)
        return timers.mock.calls.filter(([, ms]) => ms === expiryMs).length
      })
    const [stop, unknownFrame] = [frame(7), frame(99)]
    expect([yield* expiriesAfter(stop), yield* expiriesAfter(unknownFrame)]).toEqual([0, 1])
  }),
)
