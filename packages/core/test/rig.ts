import { type Rules, Sessions, type SpawnOptions } from "@ptyard/core"
import { FakeDriver, type FakeDriverOptions } from "@ptyard/testing"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/TestClock"

export const seed = 20_240_607

/** A registry on a fake driver, closed with the test's scope. */
export const registry = (rules: Partial<Rules> = {}, options: FakeDriverOptions = {}, services = Layer.empty) =>
  Effect.gen(function* () {
    const fake = new FakeDriver(options)
    const layer = Sessions.layer(rules).pipe(Layer.provide(Layer.merge(fake.layer, services)))
    const sessions = Context.get(yield* Layer.build(layer), Sessions)
    const owner = yield* sessions.forOwner("alice")
    const start = (spawn: SpawnOptions = {}, by = owner) =>
      Effect.gen(function* () {
        const session = yield* by.spawn({ command: "app", ...spawn })
        return { session, program: fake.process((yield* session.info).pid) }
      })
    return { fake, sessions, owner, start }
  })

/** One session whose program prints exactly what it is told to. */
export const rawSession = (rules: Partial<Rules> = {}, services = Layer.empty) =>
  Effect.flatMap(registry(rules, { raw: true }, services), ({ start }) => start())

/** One session on a terminal that echoes, and is in line mode. */
export const cookedSession = (rules: Partial<Rules> = {}) => Effect.flatMap(registry(rules), ({ start }) => start())

export const texts = (page) => page.lines.map((line) => line.text)

export const allLines = (session) => Effect.map(session.lines({ limit: 100_000 }), texts)

export const run = (effect) => Effect.runPromise(Effect.scoped(effect))

/** Lets every other fiber get as far as it can with no time passing. */
export const settle = TestClock.adjust(0)

export const ids = (owner) => Effect.map(owner.list, (sessions) => sessions.map(({ id }) => id))

/** Has a started program exit, and waits until the registry knows. */
export const finish = ({ session, program }) =>
  Effect.andThen(
    Effect.sync(() => program.exit()),
    session.exit,
  )

/** Starts a wait, and lets a test see whether it has ended. */
export const begin = (wait) =>
  Effect.gen(function* () {
    const fiber = yield* Effect.fork(wait)
    yield* settle
    return { result: Fiber.join(fiber), isPending: Effect.map(settle, () => fiber.unsafePoll() === null), fiber }
  })

export const look = (session, options = {}) => session.wait({ timeoutMs: 0, ...options })
