// Ways to wrap a good driver, and plant one fault in it.
import { closeSync } from "node:fs"
import { PtyDriver } from "@ptyard/core"
import { conformanceFake } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"

/** What the faults leave open, for the test to close. */
export const litter = { scopes: [], descriptors: [] }

export const sweepLitter = async () => {
  for (const fd of litter.descriptors.splice(0)) closeSync(fd)
  for (const scope of litter.scopes.splice(0)) await Effect.runPromise(Scope.close(scope, Exit.void))
}

export const fake = (capabilities?) => conformanceFake(capabilities).layer

export const wrap = (good, change) =>
  Layer.provideMerge(
    Layer.effect(
      PtyDriver,
      Effect.map(PtyDriver, (driver) => ({ ...driver, ...change(driver) })),
    ),
    good,
  )

const members = "pid exit write resize signal setFlowing reader modes terminate hasSurvivors disown".split(" ")

const copyOf = (process) =>
  Object.fromEntries(
    members.map((name) => [name, typeof process[name] === "function" ? process[name].bind(process) : process[name]]),
  )

/** `plant` is called at each spawn, and may change its `spec`, its `output` and its `process`. */
export const faulty = (plant, good = fake()) =>
  wrap(good, (driver) => ({
    spawn: (spec, onOutput) =>
      Effect.suspend(() => {
        const fault = plant(spec, onOutput)
        return Effect.map(driver.spawn({ ...spec, ...fault.spec }, fault.output ?? onOutput), (process) => ({
          ...copyOf(process),
          ...fault.process?.(process),
        }))
      }),
  }))

export const inProcess = (change, good?) => faulty((spec) => ({ process: (process) => change(process, spec) }), good)
export const inSpec = (change, good?) => faulty((spec) => ({ spec: change(spec) }), good)

export const claiming = (capability) =>
  wrap(fake({ [capability]: false }), ({ capabilities }) => ({ capabilities: { ...capabilities, [capability]: true } }))

export const spawnUnscoped = (driver, spec, onOutput) =>
  Effect.flatMap(Scope.make(), (scope) => {
    litter.scopes.push(scope)
    return Effect.map(Scope.extend(driver.spawn(spec, onOutput), scope), (process) => ({ process, scope }))
  })
