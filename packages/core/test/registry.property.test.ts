import { expect, it } from "@effect/vitest"
import { isFinished, SpawnError } from "@ptyard/core"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/TestClock"
import * as TestContext from "effect/TestContext"
import * as fc from "fast-check"
import { runs } from "../../../test/long.js"
import { registry, run, seed, settle } from "./rig.js"

const names = ["alice", "bob", "carol"]
const limits = { maxSessions: 4, maxSessionsPerOwner: 2, screen: "off" }

const step = fc.record({
  act: fc.constantFrom(
    "spawn",
    "spawn",
    "spawn",
    "spawn",
    "exit",
    "exit",
    "kill",
    "remove",
    "restart",
    "interrupt",
    "resize",
    "resize",
    "setTitle",
    "close",
  ),
  who: fc.constantFrom(...names),
  which: fc.nat(20),
  name: fc.constantFrom(undefined, "a", "b"),
  /** How the driver takes the next spawn, and how long the world runs before the next step. */
  driver: fc.record({ ms: fc.constantFrom(0, 0, 5, 50), fails: fc.nat(5).map((n) => n === 0) }),
  pause: fc.oneof(fc.record({ turns: fc.nat(4) }), fc.record({ ms: fc.constantFrom(0, 10, 2_000) })),
})

const pick = (items, index) => items[index % items.length]

/** Takes the steps concurrently, and checks after each what must always hold. The model is who started what. */
const play = (finished, steps) =>
  Effect.gen(function* () {
    const { fake, sessions } = yield* registry({ ...limits, finished })
    const ownerOf = (program) => program.spec.env.OWNER
    const [fibers, handles, titles, sizes] = [[], [], new Map(), new Map()]
    const act = ({ act, who, which, name }, owner) => {
      if (act === "spawn")
        return Effect.map(
          owner.spawn({ command: "app", name, replaceFinished: true, env: { OWNER: who } }),
          (session) => handles.push(session),
        )
      if (act === "close") return owner.close
      if (act === "exit") return Effect.sync(() => pick(fake.live, which)?.exit())
      if (act === "interrupt") return Fiber.interruptAll(fibers.slice(-1 - (which % 3)).slice(0, 1))
      const session = pick(handles, which)
      if (act === "setTitle" && session)
        return Effect.suspend(() => {
          titles.set(session, `title ${which}`)
          return session.setTitle(titles.get(session))
        })
      if (act === "resize" && session)
        return Effect.flatMap(session.info, (info) => {
          const size = { cols: 10 + which, rows: 5 }
          if (isFinished(info)) sizes.delete(session)
          else sizes.set(session, size)
          return session.resize(size)
        })
      return (act === "restart" ? session?.restart() : session?.[act]) ?? Effect.void
    }
    const check = Effect.gen(function* () {
      const lists = yield* Effect.forEach(names, (name) =>
        Effect.flatMap(sessions.forOwner(name), (owner) => owner.list),
      )
      const holdsSlot = (info) => finished === "keep" || !isFinished(info)
      for (const [index, list] of lists.entries()) {
        expect(list.map(({ pid }) => ownerOf(fake.process(pid)))).toEqual(list.map(() => names[index]))
        expect(new Set(list.map(({ id }) => id)).size).toBe(list.length)
        expect(list.filter(holdsSlot).length).toBeLessThanOrEqual(limits.maxSessionsPerOwner)
        expect(fake.live.filter((program) => ownerOf(program) === names[index]).length).toBeLessThanOrEqual(
          limits.maxSessionsPerOwner,
        )
      }
      expect(Math.max(lists.flat().filter(holdsSlot).length, fake.live.length)).toBeLessThanOrEqual(limits.maxSessions)
      return lists.flat()
    })

    for (const next of steps) {
      const { ms, fails } = next.driver
      fake.beforeSpawn = () =>
        Effect.andThen(
          Effect.sleep(ms),
          fails ? Effect.fail(new SpawnError({ reason: "Failed", message: "no" })) : Effect.void,
        )
      if (next.which % 4 === 0) fake.live.at(-1)?.trap("SIGTERM", () => {})
      fibers.push(yield* Effect.fork(act(next, yield* sessions.forOwner(next.who))))
      yield* "ms" in next.pause
        ? TestClock.adjust(next.pause.ms)
        : Effect.replicateEffect(Effect.yieldNow(), next.pause.turns)
      yield* check
    }

    yield* TestClock.adjust("1 minute")
    for (const fiber of fibers)
      expect(Exit.match(fiber.unsafePoll(), { onSuccess: () => false, onFailure: Cause.isDie })).toBe(false)
    const running = (yield* check).filter((info) => !isFinished(info))
    expect(running.map(({ pid }) => pid).sort()).toEqual(fake.live.map(({ pid }) => pid).sort())
    for (const { pid, size } of running) expect(fake.process(pid).size).toEqual(size)
    for (const [session, size] of sizes) expect((yield* session.info).size).toEqual(size)
    for (const [session, title] of titles) expect((yield* session.info).title).toBe(title)

    // No slot has leaked if, once all have exited, every one can be had.
    for (const program of fake.live) program.exit()
    fake.beforeSpawn = undefined
    yield* settle
    for (const who of ["alice", "alice", "bob", "bob"]) yield* act({ act: "spawn", who }, yield* sessions.forOwner(who))
    yield* sessions.close
    expect(fake.live).toEqual([])
  })

it.each(["keep", "remove", { keepLast: 1 }])(
  "never passes a limit, leaks a slot, loses a size or a title, or shows a session to another owner (finished: %j)",
  (finished) =>
    fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 40, size: "max" }), (steps) =>
        run(Effect.provide(Effect.scoped(play(finished, steps)), TestContext.TestContext)),
      ),
      { seed, numRuns: runs(10) },
    ),
)
