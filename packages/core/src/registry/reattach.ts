import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Durability, DurableRecord } from "../driver/Durability.js"
import type { DriverError } from "../errors.js"
import { limits } from "../limits.js"
import { eventLoopTurn } from "../runtime.js"
import { type Description, Lifecycle } from "../session/Lifecycle.js"
import { decodeLabel } from "../session/label.js"
import type { Registry } from "./Registry.js"
import type { Services } from "./Services.js"

interface Found extends DurableRecord {
  readonly description: Description
}

/** A program whose label cannot be read is some other client's, and not ours to touch. */
const ours = (record: DurableRecord): Array<Found> =>
  Option.toArray(decodeLabel(record.label)).map((description) => ({ ...record, description }))

/**
 * New ids, by key, for the programs whose id a newer one of the same owner has. A host leaves such a pair if it loses
 * a session and uses the name again, or dies in the middle of a restart.
 */
const newIds = (found: ReadonlyArray<Found>): Map<string, string> => {
  const holders = new Map(found.map(({ key, description: { owner, info } }) => [`${info.id} ${owner}`, key]))
  const ids = new Map<string, string>()
  for (const { key, description } of found) {
    const { owner, info } = description
    for (let count = 2, id = info.id; holders.get(`${id} ${owner}`) !== key; count++) {
      id = `${info.id.slice(0, limits.name - `-${count}`.length)}-${count}`
      if (!holders.has(`${id} ${owner}`)) holders.set(`${id} ${owner}`, key)
      ids.set(key, id)
    }
  }
  return ids
}

/** Makes sessions again of the programs that earlier hosts left running, or that have ended since. */
export const reattach = (
  services: Services,
  durability: Durability["Type"],
  registry: Registry,
): Effect.Effect<void, DriverError> => {
  const attach = ({ key, cursor, description: left }: Found, newId: string | undefined) =>
    Effect.gen(function* () {
      const description = { ...left, info: { ...left.info, id: newId ?? left.info.id } }
      const life = yield* Lifecycle.make(services, description)
      const { output } = life.display
      output.replayEnd = cursor
      life.waits.startProgram(description.shellNonce)
      const attached = Effect.map(durability.attach(key, output), (process) => ({ process, durable: process }))
      yield* Effect.onError(life.adopt(description, attached), () => life.dispose)
      // The label follows, so that the next host gives it the same id.
      if (newId !== undefined) yield* life.update({})
      registry.enter(life)
      yield* life.display.caughtUp
      if (life.info.status === "killing") services.fork(Effect.ignore(life.kill))
    }).pipe(Effect.uninterruptible)

  /** A program can expire between the list and its turn. */
  const unlessGone = (key: string, error: DriverError): Effect.Effect<void, DriverError> =>
    Effect.flatMap(durability.list, (records) => (records.some((record) => record.key === key) ? error : Effect.void))

  return Effect.gen(function* () {
    const found = (yield* durability.list).flatMap(ours)
    const ids = newIds(found)
    for (const one of found)
      yield* Effect.catchAll(attach(one, ids.get(one.key)), (error) => unlessGone(one.key, error))
    // Those that have ended are to be listed as such from the start.
    yield* eventLoopTurn
  })
}
