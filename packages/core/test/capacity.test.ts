import { describe, expect, it } from "@effect/vitest"
import { presets, SpawnError } from "@ptyard/core"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { finish, ids, registry, settle } from "./rig.js"

const named = (start, names, by?) => Effect.forEach(names, (name) => start({ name }, by))

/** Holds every spawn at the driver until the gate opens. */
const gateSpawns = (fake) =>
  Effect.tap(Deferred.make<void>(), (gate) => {
    fake.beforeSpawn = () => Deferred.await(gate)
  })

describe("the agent preset", () => {
  it.scoped("refuses an owner's sixth running session, and then gives it the place of its oldest finished one", () =>
    Effect.gen(function* () {
      const { owner, start } = yield* registry(presets.agent)
      const [, b, , d] = yield* named(start, [..."abcde"])
      expect(yield* Effect.flip(start())).toMatchObject({ _tag: "CapacityError", scope: "owner", limit: 5 })
      yield* Effect.forEach([d, b], finish)
      yield* start({ name: "f" })
      expect(yield* ids(owner)).toEqual([..."acdef"])
    }),
  )

  it.scoped("at 25 in all, takes the oldest finished session of any owner, or refuses", () =>
    Effect.gen(function* () {
      const { sessions, start } = yield* registry(presets.agent)
      const others = yield* Effect.forEach([..."vwxyz"], sessions.forOwner)
      const started = yield* Effect.forEach(others, (other) => named(start, [..."abcde"], other))
      expect(yield* Effect.flip(start())).toMatchObject({ scope: "total", limit: 25 })
      yield* finish(started[2][1])
      expect((yield* start()).session.id).toMatch(/^pty_[0-9a-f]{8}$/)
      expect(yield* ids(others[2])).toEqual([..."acde"])
    }),
  )
})

describe("the server preset", () => {
  it.scoped("counts pending spawns among its 64, and removes a session at exit", () =>
    Effect.gen(function* () {
      const { fake, owner, start } = yield* registry(presets.server)
      const gate = yield* gateSpawns(fake)
      const pending = yield* Effect.fork(Effect.replicateEffect(start(), 64, { concurrency: "unbounded" }))
      yield* settle
      expect(yield* Effect.flip(start())).toMatchObject({ _tag: "CapacityError", limit: 64 })
      yield* Deferred.succeed(gate, undefined)
      const [first] = yield* Fiber.join(pending)
      expect(first.session.id).toMatch(/^pty_[0-9a-f]{32}$/)
      first.program.print("last words")
      yield* finish(first)
      expect((yield* owner.list).length).toBe(63)
      expect((yield* first.session.read()).text).toBe("last words")
    }),
  )
})

describe("the workspace preset", () => {
  it.scoped("runs 16 an owner, and keeps the last 32 that finished, in no slot", () =>
    Effect.gen(function* () {
      const { owner, start } = yield* registry(presets.workspace)
      for (let index = 0; index < 33; index++) yield* Effect.flatMap(start({ name: `old${index}` }), finish)
      yield* Effect.replicateEffect(start(), 16)
      expect(yield* Effect.flip(start({ name: "old5", replaceFinished: true }))).toMatchObject({ limit: 16 })
      expect((yield* ids(owner)).filter((id) => id.startsWith("old"))).toEqual(
        Array.from({ length: 32 }, (_, index) => `old${index + 1}`),
      )
    }),
  )
})

describe("a spawn that does not finish", () => {
  const full = Effect.gen(function* () {
    const rig = yield* registry({ maxSessions: 1 })
    yield* Effect.flatMap(rig.start({ name: "old" }), finish)
    return rig
  })

  it.scoped("evicts nothing when it fails", () =>
    Effect.gen(function* () {
      const { fake, owner, start } = yield* full
      fake.beforeSpawn = () => new SpawnError({ reason: "Failed", message: "no" })
      expect((yield* Effect.flip(start()))._tag).toBe("SpawnError")
      expect(yield* ids(owner)).toEqual(["old"])
    }),
  )

  it.scoped("reserves the session to evict, and frees it when interrupted", () =>
    Effect.gen(function* () {
      const { fake, owner, start } = yield* full
      yield* gateSpawns(fake)
      const pending = yield* Effect.fork(start())
      yield* settle
      expect((yield* Effect.flip(start()))._tag).toBe("CapacityError")
      yield* Fiber.interrupt(pending)
      expect([yield* ids(owner), fake.live]).toEqual([["old"], []])
      fake.beforeSpawn = undefined
      yield* start({ name: "new" })
      expect(yield* ids(owner)).toEqual(["new"])
    }),
  )

  it.scoped("is cut short when its owner closes, and the owner's name is free again", () =>
    Effect.gen(function* () {
      const { fake, sessions, owner, start } = yield* full
      yield* gateSpawns(fake)
      const pending = yield* Effect.fork(Effect.flip(start()))
      yield* settle
      yield* owner.close
      expect([(yield* Fiber.join(pending))._tag, fake.live]).toEqual(["OwnerClosedError", []])
      fake.beforeSpawn = undefined
      expect((yield* Effect.flip(start()))._tag).toBe("OwnerClosedError")
      yield* start({}, yield* sessions.forOwner("alice"))
    }),
  )
})

it.scoped("keeps a name unique for its owner, and hides it from every other", () =>
  Effect.gen(function* () {
    const { sessions, owner, start } = yield* registry()
    const bob = yield* sessions.forOwner("bob")
    const absent = yield* Effect.flip(bob.get("dev"))
    const dev = yield* start({ name: "dev" })
    expect([{ ...(yield* Effect.flip(bob.get("dev"))) }, yield* bob.list]).toEqual([{ ...absent }, []])
    expect((yield* Effect.flip(start({ name: "dev", replaceFinished: true })))._tag).toBe("NameTakenError")
    yield* start({ name: "dev" }, bob)
    yield* finish(dev)
    expect((yield* Effect.flip(start({ name: "dev" })))._tag).toBe("NameTakenError")
    expect((yield* start({ name: "dev", replaceFinished: true })).session).toBe(yield* owner.get("dev"))
  }),
)
