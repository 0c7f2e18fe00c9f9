import { describe, expect, it } from "@effect/vitest"
import { limits, presets, SpawnError } from "@ptyard/core"
import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Stream from "effect/Stream"
import * as TestClock from "effect/TestClock"
import { allLines, finish, ids, registry, settle } from "./rig.js"

const statusOf = (session) => Effect.map(session.info, ({ status }) => status)

const summary = (events) =>
  Effect.map(Stream.runCollect(events), (all) => Chunk.toArray(all).map(({ type, info }) => `${type} ${info.status}`))

describe("a kill", () => {
  it.scoped("gives the grace, then SIGKILL, and is reported once however often it is asked for", () =>
    Effect.gen(function* () {
      const { owner, start } = yield* registry()
      const events = yield* owner.events
      const { session, program } = yield* start()
      program.trap("SIGTERM", () => {})
      const kills = yield* Effect.fork(Effect.all([session.kill, session.kill], { concurrency: 2 }))
      yield* TestClock.adjust(999)
      expect([yield* statusOf(session), program.signals]).toEqual(["killing", ["SIGTERM"]])
      yield* TestClock.adjust(1)
      yield* Fiber.join(kills)
      expect(yield* session.exit).toEqual({ exitCode: null, signal: "SIGKILL" })
      yield* Effect.andThen(session.kill, owner.close)
      expect(yield* summary(events)).toEqual(["created running", "updated killing", "exited killed", "removed killed"])
    }),
  )

  it.scoped("names what it could not end, and can be tried again", () =>
    Effect.gen(function* () {
      const { fake, owner, start } = yield* registry()
      const { program } = yield* start()
      program.unkillable = true
      const closing = yield* Effect.fork(Effect.flip(owner.close))
      yield* TestClock.adjust("1 minute")
      expect(yield* Fiber.join(closing)).toMatchObject({ _tag: "TerminateError", survivors: [program.pid] })
      program.unkillable = false
      yield* owner.close
      expect(fake.live).toEqual([])
    }),
  )

  it.scoped("comes at the time limit, and is marked so", () =>
    Effect.gen(function* () {
      const { start } = yield* registry()
      const [slow, quick] = yield* Effect.replicateEffect(start({ timeoutSeconds: 2 }), 2)
      yield* TestClock.adjust(1_999)
      yield* finish(quick)
      expect(yield* statusOf(slow.session)).toBe("running")
      yield* TestClock.adjust(1)
      yield* slow.session.exit
      expect(yield* Effect.all([slow.session.info, quick.session.info])).toMatchObject([
        { status: "killed", timedOut: true, signal: "SIGTERM" },
        { status: "exited", timedOut: false, exitCode: 0 },
      ])
    }),
  )
})

describe("after a natural exit", () => {
  it.scoped("a write is an error, and a resize and a signal do nothing", () =>
    Effect.gen(function* () {
      const { session, program } = yield* Effect.tap((yield* registry()).start(), finish)
      expect(yield* Effect.flip(session.write("x"))).toMatchObject({ _tag: "WriteError", reason: "Exited" })
      yield* Effect.andThen(session.resize({ cols: 5, rows: 5 }), session.signal("SIGINT"))
      expect([(yield* session.info).size, program.signals]).toEqual([{ cols: 80, rows: 24 }, []])
    }),
  )

  it.scoped("survivors are left alone until a kill or the owner's end, even if the session is removed", () =>
    Effect.gen(function* () {
      const { fake, owner, start } = yield* registry(presets.server)
      const started = yield* Effect.replicateEffect(start(), 3)
      const jobs = started.map(({ program }) => program.fork("job"))
      yield* Effect.andThen(Effect.forEach(started, finish), settle)
      expect([yield* ids(owner), fake.live]).toEqual([[], jobs])
      yield* started[0].session.kill
      expect(fake.live).toEqual(jobs.slice(1))
      yield* Effect.andThen(started[2].session.disown, owner.close)
      expect(fake.live).toEqual([jobs[2]])
    }),
  )
})

it.scoped("reports a lost backend as lost, never as an exit", () =>
  Effect.gen(function* () {
    const { session, program } = yield* (yield* registry()).start()
    program.disconnect()
    for (const ending of [session.exit, session.wait()])
      expect((yield* Effect.flip(ending)).reason).toBe("Disconnected")
    expect(yield* Effect.flip(session.write("x"))).toMatchObject({
      reason: "Failed",
      cause: { reason: "Disconnected" },
    })
    expect(yield* session.info).toMatchObject({ status: "lost", exitCode: null, signal: null })
  }),
)

describe("a restart", () => {
  it.scoped("keeps the id, slot, size and cursor, and reports no exit", () =>
    Effect.gen(function* () {
      const { fake, owner, start } = yield* registry({ maxSessions: 1 })
      const { session, program } = yield* start({ args: ["old"], env: { A: "1" } })
      const job = program.fork("job")
      yield* session.resize({ cols: 33, rows: 11 })
      const events = yield* owner.events
      const output = yield* Effect.fork(Stream.mkString(Stream.map(session.stream(), ({ text }) => text)))
      program.print("one\n\x1b[?1049h")
      yield* session.restart({ command: "next", banner: "--\r\n" })
      const next = fake.process((yield* session.info).pid)
      expect([fake.live, job.running]).toEqual([[next], false])
      expect(next.spec).toMatchObject({ command: "next", args: [], env: { A: "1" }, size: { cols: 33, rows: 11 } })
      next.print("two")
      yield* finish({ session, program: next })
      expect([yield* Fiber.join(output), yield* allLines(session)]).toEqual([
        "one\r\n\x1b[?1049h--\r\ntwo",
        ["one", "--", "two"],
      ])
      yield* owner.close
      expect(yield* summary(events)).toEqual(["updated running", "exited exited", "removed exited"])
    }),
  )

  it.scoped("leaves the old program alone if the new one is wrong", () =>
    Effect.gen(function* () {
      const { session, program } = yield* (yield* registry(
        {},
        { programs: { app: () => {} }, unscripted: "missing", directories: [] },
      )).start()
      expect((yield* Effect.flip(session.restart({ command: "typo" }))).reason).toBe("ProgramNotFound")
      expect((yield* Effect.flip(session.restart({ cwd: "/nowhere" }))).reason).toBe("DirectoryNotFound")
      expect([program.signals, yield* statusOf(session)]).toEqual([[], "running"])
    }),
  )

  it.scoped("ends the session if the new program fails to start, and can revive it", () =>
    Effect.gen(function* () {
      const { fake, start } = yield* registry()
      const { session } = yield* start()
      fake.beforeSpawn = () => new SpawnError({ reason: "OutOfResources", message: "no terminals" })
      expect([(yield* Effect.flip(session.restart())).reason, yield* statusOf(session)]).toEqual([
        "OutOfResources",
        "killed",
      ])
      fake.beforeSpawn = undefined
      yield* session.restart()
      expect(yield* session.info).toMatchObject({ status: "running", signal: null })
    }),
  )

  it.scoped("starts its time limit afresh", () =>
    Effect.gen(function* () {
      const { session } = yield* (yield* registry()).start({ timeoutSeconds: 2 })
      yield* Effect.all([TestClock.adjust(1_500), session.restart(), TestClock.adjust(1_999)])
      expect(yield* statusOf(session)).toBe("running")
      yield* Effect.andThen(TestClock.adjust(1), session.exit)
      expect((yield* session.info).timedOut).toBe(true)
    }),
  )
})

it.scoped("tells a listener that fell too far behind, and delays no session for it", () =>
  Effect.gen(function* () {
    const { owner, start } = yield* registry()
    const events = yield* owner.events
    const { session } = yield* start()
    yield* Effect.replicateEffect(session.setTitle("again"), limits.pendingEvents)
    let heard = 0
    const failure = yield* Effect.flip(Stream.runForEach(events, () => Effect.sync(() => heard++)))
    expect([heard, failure._tag]).toEqual([limits.pendingEvents, "EventsOverflowError"])
  }),
)
