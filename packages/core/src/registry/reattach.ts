import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Durability, DurableRecord } from "../driver/Durability.js"
import type { DriverError } from "../errors.js"
import { eventLoopTurn } from "../eventLoop.js"
import { limits } from "../limits.js"
import { Life } from "../session/Life.js"
import { decodeLabel, type LeftSession } from "../session/label.js"
import { orLog } from "../telemetry.js"
import type { Registry } from "./Registry.js"
import type { Services } from "./Services.js"
import { restart } from "./spawn.js"

/** A program that an earlier host left, and the services of the driver that has it. */
interface Found extends DurableRecord, LeftSession {
  readonly services: Services
  readonly durability: Durability["Type"]
}

/** Asks each durable driver. Two may lead to one supervisor, so a program goes to the one that its label names, or else the first. */
const findAll = (base: Services): Effect.Effect<Array<Found>, DriverError> =>
  Effect.gen(function* () {
    const named = [...base.drivers].map(([name, backend]) => ({ name, services: { ...base, ...backend } }))
    const found = new Map<string, Found>()
    for (const { name, services } of [{ name: undefined, services: base }, ...named]) {
      const { durability } = services
      if (durability === undefined) continue
      for (const record of yield* durability.list) {
        // A program whose label cannot be read is some other client's, and not ours to touch.
        const left = Option.getOrUndefined(decodeLabel(record.label))
        if (left === undefined) continue
        // Two supervisors may give out the same key.
        const program = `${record.key} ${record.label}`
        if (!found.has(program) || left.program.recipe.driver === name)
          found.set(program, { ...record, ...left, services, durability })
      }
    }
    return [...found.values()]
  })

/**
 * New ids for the programs whose id a newer one of the same owner has. A host leaves such a pair if it loses a
 * session and uses the name again, or dies in the middle of a restart.
 */
const newIds = (found: ReadonlyArray<Found>): Map<Found, string> => {
  const holders = new Map(found.map((one) => [`${one.identity.id} ${one.identity.owner}`, one]))
  const ids = new Map<Found, string>()
  for (const one of found) {
    const { owner, id: oldId } = one.identity
    for (let count = 2, id = oldId; holders.get(`${id} ${owner}`) !== one; count++) {
      id = `${oldId.slice(0, limits.name - `-${count}`.length)}-${count}`
      if (!holders.has(`${id} ${owner}`)) holders.set(`${id} ${owner}`, one)
      ids.set(one, id)
    }
  }
  return ids
}

const attach = (registry: Registry, found: Found, newId: string | undefined): Effect.Effect<void, DriverError> =>
  Effect.gen(function* () {
    const { services, durability, key, cursor, identity, program, state } = found
    const life = yield* Life.make(services, { ...identity, id: newId ?? identity.id }, program)
    const { output, display } = life.terminal
    output.expectReplay(cursor, found.sizes)
    const attached = () => Effect.map(durability.attach(key, output), (process) => ({ process, durable: process }))
    yield* Effect.onError(life.adopt(program, attached), () => life.dispose)
    const owned = registry.sessionsOf(identity.owner)
    owned.enter(life, (changes) => restart(services, owned, life, changes), { state })
    // The label follows, so that the next host gives it the same id.
    if (newId !== undefined) yield* life.update()
    yield* display.caughtUp
    if (state.is === "killing") services.fork(orLog(`Session ${life.id} could not be killed`)(life.kill))
  }).pipe(Effect.uninterruptible)

/** A program can expire between the list and its turn. */
const unlessGone = ({ durability, key }: Found, error: DriverError): Effect.Effect<void, DriverError> =>
  Effect.flatMap(durability.list, (records) => (records.some((record) => record.key === key) ? error : Effect.void))

/** Makes sessions again of the programs that earlier hosts left running, or that have ended since. */
export const reattach = (services: Services, registry: Registry): Effect.Effect<void, DriverError> =>
  Effect.gen(function* () {
    const found = yield* findAll(services)
    const ids = newIds(found)
    for (const one of found)
      yield* Effect.catchAll(attach(registry, one, ids.get(one)), (error) => unlessGone(one, error))
    // Those that have ended are to be listed as such from the start.
    if (found.length > 0) yield* eventLoopTurn
  })
