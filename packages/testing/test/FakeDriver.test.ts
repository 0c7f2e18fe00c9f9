import { expect, it } from "@effect/vitest"
import { Machine, PtyDriver, SpawnError } from "@ptyard/core"
import { FakeDriver } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/TestClock"

const bytes = (text) => new TextEncoder().encode(text)

const start = (fake, command = "app", spec = {}) =>
  Effect.gen(function* () {
    const chunks = []
    const host = yield* (yield* PtyDriver).spawn(
      { command, args: [], cwd: "/", env: {}, size: { cols: 80, rows: 24 }, reach: "session", graceMs: 1000, ...spec },
      (chunk) => chunks.push(chunk),
    )
    return { host, process: fake.process(host.pid), output: () => Buffer.concat(chunks).toString() }
  }).pipe(Effect.provide(fake.layer))

it.scoped("runs a script by the test's clock", () =>
  Effect.gen(function* () {
    const build = (process) =>
      Effect.gen(function* () {
        process.print("building\n")
        yield* Effect.sleep("1 hour")
        process.print("failed\n")
        return 2
      })
    const { host, output } = yield* start(new FakeDriver({ programs: { build } }), "/opt/build")
    yield* TestClock.adjust("59 minutes")
    expect(output()).toBe("building\r\n")
    yield* TestClock.adjust("1 minute")
    expect(yield* host.exit).toEqual({ exitCode: 2, signal: null })
    expect(output()).toBe("building\r\nfailed\r\n")
  }),
)

it.scoped("shows a test what the host did to a process that is driven by hand", () =>
  Effect.gen(function* () {
    const fake = new FakeDriver({ raw: true })
    const waiting = yield* Effect.fork(fake.next)
    const { host, output } = yield* start(fake, "app", { args: ["-v"] })
    const process = yield* Fiber.join(waiting)
    yield* host.write(bytes(`${"x".repeat(10_000)}\x03`))
    yield* host.resize({ cols: 5, rows: 6 })
    process.print("a\n")
    expect(process.spec.args).toEqual(["-v"])
    expect(process.input).toBe(`${"x".repeat(10_000)}\x03`)
    expect([process.size, process.signals, output()]).toEqual([{ cols: 5, rows: 6 }, ["SIGWINCH"], "a\n"])
    expect(fake.live).toEqual([process])
    process.exit(3)
    expect([yield* host.exit, fake.live]).toEqual([{ exitCode: 3, signal: null }, []])
  }),
)

it.scoped("holds printed output while paused, and writes while the input capacity is 0", () =>
  Effect.gen(function* () {
    const { host, process, output } = yield* start(new FakeDriver({ raw: true }))
    host.setFlowing(false)
    process.print("held")
    process.inputCapacity = 0
    const writing = yield* Effect.fork(host.write(bytes("typed")))
    yield* TestClock.adjust("1 minute")
    expect([process.paused, output(), process.input]).toEqual([true, "", ""])
    host.setFlowing(true)
    process.inputCapacity = 5
    yield* Fiber.join(writing)
    expect([process.paused, output(), process.input]).toEqual([false, "held", "typed"])
  }),
)

it.scoped("answers with the reader and the modes that a test sets", () =>
  Effect.gen(function* () {
    const { host, process, output } = yield* start(new FakeDriver())
    expect(yield* host.reader).toEqual({ state: "busy" })
    process.reader = { state: "reading", thread: 1, sleeps: 7, timeoutMs: 100 }
    process.modes = { echo: false, lineMode: true }
    yield* host.write(bytes("secret\r"))
    expect([yield* host.reader, yield* host.modes]).toEqual([process.reader, { echo: false, lineMode: true }])
    expect([yield* process.readLine, output()]).toEqual(["secret", ""])
    process.reader = undefined
    process.modes = undefined
    expect([yield* host.reader, yield* host.modes]).toEqual([{ state: "busy" }, undefined])
  }),
)

it.scoped("makes a spawn slow, then fails it, and starts nothing", () =>
  Effect.gen(function* () {
    const error = new SpawnError({ reason: "OutOfResources", message: "No terminals are left." })
    const fake = new FakeDriver({ beforeSpawn: () => Effect.delay(Effect.fail(error), "5 seconds") })
    const spawning = yield* Effect.fork(Effect.flip(start(fake)))
    yield* TestClock.adjust("4 seconds")
    expect(spawning.unsafePoll()).toBeNull()
    yield* TestClock.adjust("1 second")
    expect([yield* Fiber.join(spawning), fake.spawned]).toEqual([error, []])
  }),
)

it.scoped("fails the exit of a process whose backend is lost", () =>
  Effect.gen(function* () {
    const fake = new FakeDriver()
    const { host, process } = yield* start(fake)
    process.fork("daemon")
    process.disconnect()
    expect(yield* Effect.flip(host.exit)).toMatchObject({ _tag: "DriverError", reason: "Disconnected" })
    expect(fake.live).toEqual([])
  }),
)

it.scoped("reports a mistake in a script through the exit", () =>
  Effect.gen(function* () {
    const fake = new FakeDriver({ programs: { app: () => Effect.die(new Error("a typo")) } })
    expect((yield* Effect.flip((yield* start(fake)).host.exit)).message).toContain("a typo")
  }),
)

it.scoped("names a process that survives a kill, after the grace", () =>
  Effect.gen(function* () {
    const { host, process } = yield* start(new FakeDriver())
    process.unkillable = true
    const killing = yield* Effect.fork(Effect.flip(host.terminate))
    yield* TestClock.adjust(999)
    expect(process.signals).toEqual(["SIGTERM"])
    yield* TestClock.adjust(1)
    expect(yield* Fiber.join(killing)).toMatchObject({ _tag: "TerminateError", survivors: [process.pid] })
    expect(process.signals).toEqual(["SIGTERM", "SIGKILL"])
    process.exit()
  }),
)

it.effect("resolves directories through links that a test can change", () => {
  const fake = new FakeDriver({ directories: ["/srv/a", "/srv/b"], links: { "/now": "srv/a", "/loop": "/loop" } })
  return Effect.gen(function* () {
    const { resolveDirectory } = yield* Machine
    expect(yield* resolveDirectory("../b/.", "/now")).toBe("/srv/b")
    fake.machine.links.set("/now", "/srv/gone")
    expect((yield* Effect.flip(resolveDirectory("/now"))).reason).toBe("DirectoryNotFound")
    expect((yield* Effect.flip(resolveDirectory("/loop"))).reason).toBe("DirectoryNotUsable")
  }).pipe(Effect.provide(fake.layer))
})

it.effect("fails the exit of a process that is given up when its scope closes", () =>
  Effect.gen(function* () {
    const fake = new FakeDriver({ programs: { app: (process) => void Object.assign(process, { unkillable: true }) } })
    const closing = yield* Effect.fork(Effect.scoped(start(fake)))
    yield* TestClock.adjust("1 second")
    const { host, process } = yield* Fiber.join(closing)
    expect([(yield* Effect.flip(host.exit)).reason, fake.live]).toEqual(["Failed", [process]])
  }),
)

it.scoped("gives the next process to a later wait, when an earlier one was interrupted", () =>
  Effect.gen(function* () {
    const fake = new FakeDriver()
    const abandoned = yield* Effect.fork(fake.next)
    yield* TestClock.adjust(1)
    yield* Fiber.interrupt(abandoned)
    const { process } = yield* start(fake)
    expect(yield* fake.next).toBe(process)
  }),
)
