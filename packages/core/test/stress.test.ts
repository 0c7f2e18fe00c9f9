import { expect, it } from "@effect/vitest"
import {
  Buffers,
  DriverError,
  Drivers,
  History,
  Keys,
  Permission,
  PtyDriver,
  Sessions,
  SpawnObserver,
  widths,
} from "@ptyard/core"
import { FakeDriver } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Metric from "effect/Metric"
import * as TestClock from "effect/TestClock"
import * as Tracer from "effect/Tracer"
import { describe, onTestFinished, vi } from "vitest"
import { allLines, begin, finish, ids, rawSession, registry, settle } from "./rig.js"

const size = { cols: 33, rows: 11 }

const withLogs = (test) =>
  Effect.suspend(() => {
    const logs = []
    const logger = Logger.make(({ message }) => logs.push(String(message)))
    return Effect.provide(test(logs), Logger.replace(Logger.defaultLogger, logger))
  })

const counted = (name) =>
  Effect.map(Metric.snapshot, (all) => all.find(({ metricKey }) => metricKey.name === name)?.metricState)

describe("a change during a restart", () => {
  it.scoped.each([
    ["permission is asked", false, { permission: () => Effect.as(Effect.sleep(10), true) }],
    ["the new program starts", false, {}],
    ["a finished session waits for permission", true, { permission: () => Effect.as(Effect.sleep(10), true) }],
    ["a finished session's new program starts", true, {}],
  ])("holds if it is made while %s", ([, hasFinished, options]) =>
    Effect.gen(function* () {
      const { fake, start } = yield* registry()
      const { session, program } = yield* start()
      if (hasFinished) yield* finish({ session, program })
      fake.beforeSpawn = () => Effect.sleep(10)
      const restart = yield* begin(session.restart({ ...options, title: "older wish" }))
      yield* session.resize(size)
      yield* session.setTitle("newer wish")
      yield* TestClock.adjust(100)
      yield* restart.result
      expect(yield* session.info).toMatchObject({ size, title: "newer wish", status: "running", restarts: 1 })
      expect(fake.live.map((live) => live.size)).toEqual([size])
    }),
  )
})

it.scoped("tries a resize again after the driver failed it", () =>
  Effect.gen(function* () {
    const fake = new FakeDriver()
    let failures = 1
    const failure = new DriverError({ driver: "fake", reason: "Failed", message: "No." })
    const flaky = Effect.map(PtyDriver, (driver) => ({
      ...driver,
      spawn: (...args) =>
        Effect.map(driver.spawn(...args), (process) => ({
          ...process,
          resize: (to) => (failures-- > 0 ? failure : process.resize(to)),
        })),
    }))
    const layer = Layer.provide(Sessions.layer(), Layer.provideMerge(Layer.effect(PtyDriver, flaky), fake.layer))
    const owner = yield* Effect.provide(Sessions.forOwner("a"), yield* Layer.build(layer))
    const session = yield* owner.spawn({ command: "app" })
    expect((yield* Effect.flip(session.resize(size))).message).toBe("No.")
    expect((yield* session.info).size).toEqual({ cols: 80, rows: 24 })
    yield* session.resize(size)
    expect([fake.live[0].size, (yield* session.info).size]).toEqual([size, size])
  }),
)

describe("a service that is merged beside the registry", () => {
  const beside = (service) =>
    Effect.provide(Layer.provide(Layer.merge(Sessions.layer(), service), new FakeDriver().layer))
  const spawn = Effect.flatMap(Sessions.forOwner("a"), (owner) => owner.spawn({ command: "app" }))

  it.effect("refuses, if it is a Permission", () =>
    Effect.map(Effect.flip(spawn), (error) => expect(error.reason).toBe("CommandDenied")).pipe(
      beside(Layer.succeed(Permission, { ask: () => Effect.succeed(false) })),
    ),
  )

  it.effect("is used by the session", () =>
    Effect.flatMap(spawn, (session) => session.type({ keys: ["Up"] })).pipe(
      Effect.map((bytes) => expect(bytes).toBe(5)),
      beside(Layer.succeed(Keys, { encode: (_, modes) => Keys.default.encode("F5", modes) })),
    ),
  )

  it.scoped("does not override the one that the registry was given", () =>
    Effect.gen(function* () {
      const { start } = yield* registry({}, {}, Layer.succeed(Permission, { ask: () => Effect.succeed(false) }))
      expect((yield* Effect.flip(Effect.provide(start(), Layer.succeed(Permission, Permission.default)))).reason).toBe(
        "CommandDenied",
      )
    }),
  )
})

it.scoped("logs a fault in the emulator once, and draws what follows", () =>
  withLogs((logs) =>
    Effect.gen(function* () {
      const { session, program } = yield* rawSession()
      const measure = vi.spyOn(widths, "charProperties").mockImplementation(() => {
        throw new Error("The ruler broke")
      })
      onTestFinished(() => measure.mockRestore())
      for (const text of ["e\u0301", "e\u0301", " after"]) {
        program.print(text)
        yield* session.screen
      }
      yield* settle
      expect((yield* session.screen).text).toBe("ee after")
      expect(logs).toEqual([expect.stringMatching(/lost part of its picture.*The ruler broke/)])
    }),
  ),
)

describe("a replaced service that throws", () => {
  const failingOnce = (target, when) => {
    const append = target.append.bind(target)
    target.append = (piece) => {
      if (!(piece.text ?? piece).includes(when)) return append(piece)
      throw new Error("The store is on fire")
    }
    return target
  }

  it.scoped("loses lines that are counted and logged, and history goes on", () =>
    withLogs((logs) =>
      Effect.gen(function* () {
        const open = (options) => Effect.map(History.default.open(options), (store) => failingOnce(store, "two"))
        const { session, program } = yield* rawSession(
          { size: { cols: 20, rows: 1 } },
          Layer.succeed(History, { open }),
        )
        const before = (yield* counted("ptyard_dropped_lines"))?.count ?? 0
        for (const word of ["one", "two", "three", "four"]) {
          program.print(`${word}\r\n`)
          yield* session.screen
        }
        yield* finish({ session, program })
        expect(yield* session.lines()).toMatchObject({
          dropped: 2,
          lines: [
            { number: 3, text: "three" },
            { number: 4, text: "four" },
          ],
        })
        expect((yield* counted("ptyard_dropped_lines")).count - before).toBe(1)
        expect(logs).toEqual([expect.stringMatching(/lost lines.*The store is on fire/)])
      }),
    ),
  )

  it.scoped("leaves a gap in the buffer that readers are told of, and the screen goes on", () =>
    withLogs((logs) =>
      Effect.gen(function* () {
        const make = () => failingOnce(Buffers.default.make(), "two")
        const { session, program } = yield* rawSession({}, Layer.succeed(Buffers, { make }))
        for (const word of ["one", "two", "three"]) program.print(word)
        yield* settle
        expect(yield* session.read()).toEqual({ text: "three", cursor: 11, dropped: 6 })
        expect(yield* allLines(session)).toEqual(["onetwothree"])
        expect(logs).toEqual([expect.stringMatching(/lost output.*The store is on fire/)])
      }),
    ),
  )
})

it.scopedLive("reports a kill while the screen is still behind, and a wait then has every line", () =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession({ size: { cols: 1_000, rows: 1_000 } })
    const order = []
    const waiting = yield* Effect.fork(session.wait())
    program.print(`${"\x1b#8".repeat(30)}\x1b[H\x1b[Klast\x1b[J`)
    const drawn = yield* Effect.fork(Effect.map(session.screen, () => order.push("drawn")))
    yield* Effect.map(session.kill, () => order.push("killed"))
    yield* Fiber.join(drawn)
    expect(order).toEqual(["killed", "drawn"])
    expect(yield* Fiber.join(waiting)).toMatchObject({ reason: "exit", text: "last" })
  }),
)

describe("several drivers", () => {
  it.scoped("runs each session on the one that it names, through restarts, and tells it whose session that is", () =>
    Effect.gen(function* () {
      const far = new FakeDriver()
      const asked = []
      const ask = (request) => Effect.sync(() => asked.push(request.driver) > 0)
      const services = Layer.merge(Drivers.layer({ far: far.layer }), Layer.succeed(Permission, { ask }))
      const { fake, owner } = yield* registry({}, {}, services)
      const session = yield* owner.spawn({ command: "app", name: "there", driver: "far" })
      yield* owner.spawn({ command: "app", name: "here" })
      yield* session.restart()
      expect(far.spawned.map(({ spec }) => spec.session)).toEqual(Array(2).fill({ id: "there", owner: "alice" }))
      expect(fake.spawned.map(({ spec }) => spec.session.id)).toEqual(["here"])
      expect([(yield* owner.list).map(({ driver }) => driver), asked]).toEqual([
        ["far", undefined],
        ["far", undefined, "far"],
      ])
      expect((yield* Effect.flip(owner.spawn({ driver: "near" }))).message).toBe(
        "driver must be one that this registry was given: fake, far.",
      )
    }),
  )
})

it.scoped("keeps finished sessions for a time, and only so many in all", () =>
  Effect.gen(function* () {
    const { start, sessions, owner } = yield* registry({ finished: { keepLast: 5, forSeconds: 60, inAll: 2 } })
    const bob = yield* sessions.forOwner("bob")
    for (const [name, by] of [
      ["a", owner],
      ["b", bob],
      ["c", owner],
    ]) {
      yield* finish(yield* start({ name }, by))
      yield* TestClock.adjust("10 seconds")
    }
    expect([yield* ids(owner), yield* ids(bob)]).toEqual([["c"], ["b"]])
    yield* TestClock.adjust("45 seconds")
    expect([yield* ids(owner), yield* ids(bob)]).toEqual([["c"], []])
  }),
)

it.scoped("gives a session's tags from its first event on, and keeps them through a restart", () =>
  Effect.gen(function* () {
    const { session } = yield* (yield* registry()).start({ tags: { command: "dev" } })
    yield* session.restart()
    expect((yield* session.info).tags).toEqual({ command: "dev" })
    yield* session.restart({ tags: {} })
    expect((yield* session.info).tags).toEqual({})
  }),
)

it.scoped("shows an observer each session from before its start until it is removed, and lets it refuse", () =>
  Effect.gen(function* () {
    const seen = []
    const observe = ({ id }) =>
      Effect.gen(function* () {
        if (id === "bad") return yield* Effect.fail(new Error("No log can be opened."))
        yield* Effect.addFinalizer(() => Effect.sync(() => seen.push("closed")))
        return (session) => Effect.sync(() => seen.push(session.id))
      })
    const { start, fake } = yield* registry({}, {}, Layer.succeed(SpawnObserver, { observe }))
    expect((yield* Effect.flip(start({ name: "bad" }))).message).toBe("No log can be opened. Nothing was started.")
    const { session } = yield* start({ name: "good" })
    expect([seen, fake.spawned.length]).toEqual([["good"], 1])
    yield* session.remove
    expect(seen).toEqual(["good", "closed"])
  }),
)

it.scoped("makes spans and counts for what is done to a session, with nothing that was typed", () =>
  Effect.gen(function* () {
    const spans = []
    const plain = yield* Effect.tracer
    const tracer = Tracer.make({
      context: (run) => run(),
      span: (...args) => spans[spans.push(plain.span(...args)) - 1],
    })
    const read = Effect.all(
      ["ptyard_sessions_running", "ptyard_output_bytes", "ptyard_input_bytes"].map((name) =>
        Effect.map(counted(name), (state) => state?.count ?? state?.value ?? 0),
      ),
    )
    const before = yield* read
    const change = Effect.map(read, (now) => now.map((value, index) => value - before[index]))
    yield* Effect.gen(function* () {
      const { session, program } = yield* (yield* registry({}, { raw: true })).start({ name: "db" })
      program.print("é")
      yield* session.type({ text: "hunter2" })
      yield* session.send({ text: "" }, { timeoutMs: 0 })
      yield* session.wait({ timeoutMs: 0 })
      expect(yield* change).toEqual([1, 0, 7])
      yield* session.kill
    }).pipe(Effect.withTracer(tracer))
    expect(yield* change).toEqual([0, 2, 7])
    expect(spans.map(({ name, attributes }) => [name, Object.fromEntries(attributes)])).toEqual(
      ["spawn", "send", "wait", "kill"].map((name) => [
        `ptyard.${name}`,
        { "session.id": "db", "session.owner": "alice" },
      ]),
    )
  }),
)
