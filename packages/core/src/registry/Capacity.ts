import * as Context from "effect/Context"
import * as Either from "effect/Either"
import { CapacityError } from "../errors.js"
import type { Rules } from "../launch/presets.js"

/** The registry as one spawn finds it. Pending spawns are counted. */
export interface Occupancy<Session extends { readonly owner: string }> {
  /** Who wants a slot. */
  readonly owner: string
  readonly takenByOwner: number
  readonly takenInAll: number
  /** The finished sessions that hold a slot and could give it up, oldest first. */
  readonly evictable: ReadonlyArray<Session>
}

const admit = <Session extends { readonly owner: string }>(
  { maxSessions, maxSessionsPerOwner }: Rules,
  { owner, takenByOwner, takenInAll, evictable }: Occupancy<Session>,
): Either.Either<Session | undefined, CapacityError> => {
  const makeRoom = (victim: Session | undefined, scope: "owner" | "total", limit: number) => {
    const whose = scope === "owner" ? "This owner's" : "The registry's"
    const message = `${whose} limit of ${limit} sessions is reached. Kill one, or wait for one to exit.`
    return victim === undefined ? Either.left(new CapacityError({ scope, limit, message })) : Either.right(victim)
  }
  if (takenByOwner >= maxSessionsPerOwner)
    return makeRoom(
      evictable.find((session) => session.owner === owner),
      "owner",
      maxSessionsPerOwner,
    )
  return takenInAll >= maxSessions ? makeRoom(evictable[0], "total", maxSessions) : Either.right(undefined)
}

/** Gives a spawn a free slot (undefined), or the slot of a finished session that will then go, or refuses it. */
export class Capacity extends Context.Tag("ptyard/Capacity")<Capacity, { readonly admit: typeof admit }>() {
  static readonly default = Capacity.of({ admit })
}
