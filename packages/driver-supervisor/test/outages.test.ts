import { expect, it } from "@effect/vitest"
import { Sessions } from "@ptyard/core"
import { SupervisorDriver, type SupervisorTimeouts } from "@ptyard/driver-supervisor"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { cuttableLink } from "./rig/cuttableLink.js"
import { daemon, isRunning, patient, until } from "./rig/index.js"
import { StrictClient } from "./rig/StrictClient.js"

const registry = (socket: string, timeouts: Partial<SupervisorTimeouts> = {}) =>
  Layer.build(
    Layer.provide(
      Sessions.layer(),
      SupervisorDriver.layer({ socket, durable: "shop", timeouts: { ...patient, ...timeouts } }),
    ),
  ).pipe(Effect.map(Context.get(Sessions)))

const cat = { name: "dev", command: "cat" }

/** A durable `cat`, at the far end of a link that the test can break. */
const catOnLink = (timeouts: Partial<SupervisorTimeouts>, daemonArgs: Array<string> = []) =>
  Effect.gen(function* () {
    const { socket } = yield* daemon(daemonArgs)
    const link = yield* cuttableLink(socket)
    const sessions = yield* registry(link.socket, timeouts)
    const owner = yield* sessions.forOwner("alice")
    const session = yield* owner.spawn(cat)
    yield* session.wait({ until: "input" })
    return { socket, link, sessions, owner, session, pid: (yield* session.info).pid! }
  })

const lostCat = Effect.gen(function* () {
  const made = yield* catOnLink({ reconnectMs: 1 })
  made.link.down = true
  made.link.cut()
  yield* Effect.flip(made.session.exit)
  made.link.down = false
  return made
})

const never = 3_600_000

it.scopedLive("a wait keeps its time limit while the link is down", () =>
  Effect.gen(function* () {
    const { link, session } = yield* catOnLink({ reconnectMs: never })
    link.down = true
    link.cut()
    expect(yield* session.wait({ timeoutMs: 1 })).toMatchObject({ reason: "timeout", info: { status: "running" } })
    expect(yield* session.hiddenInput).toBe(false)
    link.down = false
    expect(yield* session.send({ text: "back\n" }, { pattern: "back" })).toMatchObject({ reason: "pattern" })
  }),
)

it.scopedLive("a wait ends on a link that has gone silent, and is not yet counted as cut", () =>
  Effect.gen(function* () {
    const { link, session } = yield* catOnLink({ connectMs: 3_000, silenceMs: never })
    link.stall()
    expect(yield* session.wait({ timeoutMs: 1 })).toMatchObject({ reason: "timeout", info: { status: "running" } })
    link.cut()
  }),
)

it.scopedLive("a session that a full daemon turns away comes back once there is room", () =>
  Effect.gen(function* () {
    const { socket, link, session } = yield* catOnLink({ reconnectMs: never }, ["--max-connections", "2"])
    link.down = true
    link.cut()
    const others: Array<StrictClient> = []
    while (others.length < 2) {
      const other = yield* Effect.promise(() => StrictClient.connect(socket))
      other.start("exec cat")
      yield* until(() => other.unit !== undefined || other.socket.destroyed)
      if (other.unit !== undefined) others.push(other)
    }
    let refusals = 0
    link.meter = (chunk) => {
      if (chunk.includes("already has 2 connections")) refusals++
      return chunk.length
    }
    link.down = false
    yield* until(() => refusals > 1)
    for (const other of others) other.socket.destroy()
    expect(yield* session.send({ text: "back\n" }, { pattern: "back" })).toMatchObject({ reason: "pattern" })
  }),
)

it.scopedLive.each(["remove", "close"] as const)("%s lets go of a lost session, which the next host finds", (how) =>
  Effect.gen(function* () {
    const { socket, sessions, owner, session, pid } = yield* lostCat
    expect(yield* Effect.flip(session.kill)).toMatchObject({ survivors: [pid] })
    yield* how === "remove" ? session.remove : owner.close
    expect(yield* sessions.owners).toEqual([])
    yield* sessions.close
    const next = yield* (yield* registry(socket)).forOwner("alice")
    expect(yield* next.list).toMatchObject([{ id: "dev", pid, status: "running" }])
  }),
)

it.scopedLive("of two programs left under one id, the newer keeps it, and the older gets another for good", () =>
  Effect.gen(function* () {
    const { socket, owner, pid: older } = yield* lostCat
    const pidOf = (name: string) =>
      Effect.flatMap(owner.spawn({ ...cat, name, replaceFinished: true }), ({ info }) =>
        Effect.map(info, ({ pid }) => pid!),
      )
    const [newer, bystander] = [yield* pidOf("dev"), yield* pidOf("dev-2")]
    const next = yield* (yield* registry(socket)).forOwner("alice")
    const renamed = { id: "dev-3", pid: older }
    expect(yield* next.list).toMatchObject([renamed, { id: "dev", pid: newer }, { id: "dev-2", pid: bystander }])
    yield* (yield* next.get("dev")).remove
    expect([isRunning(older), isRunning(newer)]).toEqual([true, false])
    expect(yield* (yield* (yield* registry(socket)).forOwner("alice")).list).toMatchObject([renamed, { id: "dev-2" }])
  }),
)
