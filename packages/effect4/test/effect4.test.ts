import { sessionCalls } from "@ptyard/core/internal"
import { Yard, type YardOptions } from "@ptyard/effect4"
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { open } from "ptyard"
import { expect, it } from "vitest"
import { runConformance } from "../../testing/src/index.js"

const withYard = <A>(use: (yard: Yard["Service"]) => Generator<any, A, any>, options?: YardOptions): Promise<A> =>
  Effect.runPromise(
    Yard.use((yard) => Effect.scoped(Effect.gen(() => use(yard)))).pipe(Effect.provide(Yard.layer(options))),
  )

const sh = (script: string) => ({ command: "sh", args: ["-c", script] })

const isAlive = (pid: number) => {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

it("has each call of the table, as an Effect, a Stream or a method", () =>
  withYard(function* (yard) {
    const session = yield* yard.spawn({ command: "cat" })
    for (const [name, call] of Object.entries<any>(sessionCalls)) {
      const member = call.argument || call.options ? session[name]() : session[name]
      expect((call.kind === "stream" ? Stream.isStream : Effect.isEffect)(member), name).toBe(true)
    }
    expect(yield* yard.get(session.id)).toBe(session)
    yield* session.write("hello\n")
    expect((yield* session.expect(/hel+o/)).reason).toBe("pattern")
    expect(yield* session.svg).toContain("hello")
  }))

it("ends a program with its scope, and the rest with the layer", async () => {
  const pid = await withYard(function* (yard) {
    const brief = yield* Effect.scoped(Effect.flatMap(yard.spawnScoped({ command: "cat" }), ({ info }) => info))
    expect([isAlive(brief.pid), yield* yard.list]).toEqual([false, []])
    const { pid } = yield* (yield* yard.forOwner("bob").spawn({ command: "cat" })).info
    expect([isAlive(pid), yield* yard.owners]).toEqual([true, ["bob"]])
    return pid
  })
  expect(isAlive(pid)).toBe(false)
})

it("fails with tagged errors of Effect 4, which have the library's fields", () =>
  withYard(function* (yard) {
    const error = yield* Effect.catchTag(yard.spawn({ command: "no-such-program" }), "SpawnError", Effect.succeed)
    expect(error).toMatchObject({ reason: "ProgramNotFound", message: expect.stringContaining("no-such-program") })
    expect(yield* Effect.flip(Effect.gen(() => error[Symbol.iterator]()))).toBe(error)
    const session = yield* yard.spawn({ command: "cat", screen: "off" })
    expect((yield* Effect.flip(Stream.runDrain(session.followLines)))._tag).toBe("ScreenOffError")
    expect(yield* Effect.flip(session.resize({ cols: 0, rows: 1 }))).toMatchObject({ field: "size.cols" })
    const badRule = Effect.provide(Effect.void, Yard.layer({ maxSessions: -1 }))
    expect(yield* Effect.flip(badRule)).toMatchObject({ _tag: "InvalidArgumentError", field: "maxSessions" })
  }))

it("streams all of the output, and lets go of a program whose reader leaves or is interrupted", () =>
  withYard(function* (yard) {
    const counted = yield* yard.spawn({ command: "seq", args: ["20000"] })
    const pieces = yield* Stream.runCollect(counted.stream({ cursor: 0 }))
    expect(pieces.map(({ text }) => text).join("")).toBe(
      Array.from({ length: 20_000 }, (_, n) => `${n + 1}\r\n`).join(""),
    )

    const flood = yield* yard.spawn({ ...sh("echo up; read a; head -c 6000000 /dev/zero"), screen: "off" })
    const heard = yield* Deferred.make<void>()
    const reader = yield* Effect.forkChild(
      Stream.runForEach(flood.stream({ cursor: 0 }), () => Deferred.succeed(heard, undefined)),
    )
    yield* Deferred.await(heard)
    yield* Fiber.interrupt(reader)
    yield* Effect.all([Stream.runHead(flood.stream({ cursor: 0 })), flood.write("\n")])
    expect(yield* flood.exit).toMatchObject({ exitCode: 0 })
  }))

it("has ended the command of an interrupted run by the time that the interruption returns", () =>
  withYard(function* (yard) {
    const shell = yield* yard.spawn({ command: "bash", args: ["--norc"], shellIntegration: true })
    const running = yield* Effect.forkChild(shell.run("sh -c 'echo pid=$$.; exec sleep 600'"))
    const { text } = yield* shell.expect({ pattern: /pid=\d+\./, as: "test" })
    yield* Fiber.interrupt(running)
    expect(isAlive(Number(/pid=(\d+)\./.exec(text)![1]))).toBe(false)
    expect(yield* shell.run("echo $((6 * 7))")).toMatchObject({ text: "42", exitCode: 0 })
  }))

it("asks permission with the caller's services, and an interrupted spawn interrupts the question", () =>
  withYard(function* (yard) {
    const Allowed = Context.Reference("Allowed", { defaultValue: () => true })
    const refused = yard.spawn({ command: "cat", permission: () => Allowed.use(Effect.succeed) })
    expect((yield* Effect.flip(Effect.provideService(refused, Allowed, false)))._tag).toBe("PermissionError")

    const [asked, dropped] = [yield* Deferred.make<void>(), yield* Deferred.make<void>()]
    const permission = () =>
      Effect.andThen(Deferred.succeed(asked, undefined), Effect.never).pipe(
        Effect.onInterrupt(() => Deferred.succeed(dropped, undefined)),
      )
    const spawning = yield* Effect.forkChild(yard.spawnScoped({ command: "cat", permission }))
    yield* Deferred.await(asked)
    yield* Fiber.interrupt(spawning)
    yield* Deferred.await(dropped)
    expect(yield* yard.list).toEqual([])
  }))

it("gives the events since the subscription, and the hook's variables to a program", () =>
  withYard(
    function* (yard) {
      const events = yield* yard.events
      const session = yield* yard.spawn(sh("echo $HOOKED"))
      expect((yield* session.wait()).text).toBe("yes")
      expect((yield* Stream.runCollect(Stream.take(events, 2))).map(({ type }) => type)).toEqual(["created", "exited"])
    },
    { environmentHook: () => Effect.succeed({ HOOKED: "yes" }) },
  ))

it("tells whoever gives a layer of Effect 4 as a driver", async () => {
  const driver: any = Layer.empty
  const message = expect.stringContaining("is a layer of Effect 4")
  await expect(open({ driver })).rejects.toMatchObject({ field: "driver", message })
  await expect(open({ drivers: { pod: driver } })).rejects.toMatchObject({ field: "drivers.pod", message })
  expect(() => runConformance(driver)).toThrow("is a layer of Effect 4")
})
