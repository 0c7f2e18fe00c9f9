// A typical session on a real driver, again and again: each time a later operation of the driver fails or is interrupted.
import { readdirSync } from "node:fs"
import { DriverError, Machine, PtyDriver, presets, Sessions, TerminateError, WriteError } from "@ptyard/core"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import { expect, it, vi } from "vitest"
import { isLong } from "../../../test/long.js"
import { isRunning } from "./rig.js"

const message = "Planted."
const driverFailure = new DriverError({ driver: "faulty", reason: "Failed", message })
const failures = {
  write: new WriteError({ reason: "Failed", message }),
  terminate: new TerminateError({ survivors: [], message }),
  reader: undefined,
  modes: undefined,
  hasSurvivors: undefined,
}

const typicalSession = (owner) =>
  Effect.gen(function* () {
    const session = yield* owner.spawn({ command: "bash", args: ["--norc"], env: { HISTFILE: "" } })
    yield* session.send({ text: "sleep 600 & echo job $!\n" }, { pattern: String.raw`job \d` })
    yield* Effect.all([session.resize({ cols: 90, rows: 30 }), session.signal("SIGWINCH")])
    yield* session.restart({ command: "cat" })
    yield* Effect.all([session.endInput, session.exit, session.remove])
  })

/** The driver and its machine, with `around` on every operation. */
const wrapping = (around, pids) => {
  const wrap = (service, then = {}) =>
    new Proxy(service, {
      get: (_, name) => {
        const member = service[name]
        const guard = (result) =>
          Effect.isEffect(result) ? Effect.map(around(name, result), then[name] ?? ((value) => value)) : result
        return typeof member === "function" ? (...args) => guard(service[name](...args)) : guard(member)
      },
    })
  const spawn = (process) => pids.push(process.pid) && wrap(process)
  return Layer.merge(
    Layer.effect(
      Machine,
      Effect.map(Machine, (machine) => wrap(machine)),
    ),
    Layer.effect(
      PtyDriver,
      Effect.map(PtyDriver, (driver) => wrap(driver, { spawn })),
    ),
  )
}

/** Gives how many operations there were. */
const attempt = (fault: "fails" | "is interrupted", nth: number) =>
  Effect.gen(function* () {
    let [count, user, isOver] = [0, undefined, false]
    const around = (name, operation) =>
      Effect.suspend(() => {
        const failure = name in failures ? failures[name] : driverFailure
        if (isOver || (fault === "fails" && failure === undefined) || ++count !== nth) return operation
        if (fault === "fails") return Effect.fail(failure)
        user.unsafeInterruptAsFork(user.id())
        return operation
      })
    const pids = []
    yield* Effect.gen(function* () {
      const owner = yield* Sessions.forOwner("alice")
      user = yield* Effect.fork(typicalSession(owner))
      const exit = yield* Fiber.await(user)
      isOver = true
      if (Exit.isFailure(exit) && !Cause.isInterruptedOnly(exit.cause))
        expect(Cause.isFailType(exit.cause) && exit.cause.error._tag, Cause.pretty(exit.cause)).toMatch(/Error$/)
      yield* owner.close
      expect(pids.filter(isRunning)).toEqual([])
      yield* (yield* Sessions.forOwner("bob")).spawn({ command: "true" })
    }).pipe(Effect.provide(Layer.provide(Sessions.layer({ ...presets.agent, maxSessions: 1 }), wrapping(around, pids))))
    return count
  })

const descriptors = () => readdirSync("/proc/self/fd").length

/** The recovery is core's, whatever the driver. So CI tries every operation on one, and each third on the others. */
export const itSurvivesEveryFault = (name: string, driver, step = isLong || name === "node-pty" ? 1 : 3) =>
  it.each(["fails", "is interrupted"])(
    `on ${name}, leaves no process, descriptor or slot, whichever operation %s`,
    (fault) =>
      Effect.gen(function* () {
        const operations = yield* attempt(fault, 0)
        const before = descriptors()
        expect(operations).toBeGreaterThan(15)
        for (let nth = 1; nth <= operations; nth += step) yield* attempt(fault, nth)
        yield* Effect.promise(() =>
          vi.waitFor(() => expect(descriptors()).toBeLessThanOrEqual(before), { timeout: 30_000 }),
        )
      }).pipe(Effect.provide(driver), Effect.runPromise),
  )
