import * as Either from "effect/Either"
import { type CapacityError, NameTakenError } from "../errors.js"
import type { Rules } from "../launch/presets.js"
import { randomHex } from "../runtime.js"
import type { Capacity } from "./Capacity.js"

/** A session, as far as its slot is concerned. */
export interface Occupant {
  readonly owner: string
  readonly id: string
  readonly isFinished: boolean
}

/** A slot that is held for a start in progress. */
export interface Claim<A> {
  readonly owner: string
  readonly id: string
  /** The finished session that goes if the start succeeds. Until then, no other start can count on it. */
  readonly replaces: A | undefined
}

const keyOf = ({ owner, id }: Pick<Occupant, "owner" | "id">): string => `${id} ${owner}`

/** Who holds which slot and which id. Every step is synchronous, so concurrent spawns cannot pass a limit. */
export class Slots<A extends Occupant> {
  readonly #rules: Rules
  /** Oldest first. */
  readonly #occupants = new Map<string, A>()
  readonly #claims = new Set<Claim<A>>()

  constructor(rules: Rules) {
    this.#rules = rules
  }

  get(owner: string, id: string): A | undefined {
    return this.#occupants.get(keyOf({ owner, id }))
  }

  add(occupant: A): void {
    this.#occupants.set(keyOf(occupant), occupant)
  }

  delete(occupant: A): boolean {
    return this.get(occupant.owner, occupant.id) === occupant && this.#occupants.delete(keyOf(occupant))
  }

  isClaimed(occupant: A): boolean {
    return [...this.#claims].some(({ replaces }) => replaces === occupant)
  }

  /** `replaceFinished` lets `name` be that of a finished session. */
  claim(
    capacity: Capacity["Type"],
    owner: string,
    name: string | undefined,
    replaceFinished: boolean,
  ): Either.Either<Claim<A>, CapacityError | NameTakenError> {
    const id = name ?? this.#unusedId(owner)
    const namesake = this.get(owner, id)
    const isFree = namesake === undefined || (replaceFinished && namesake.isFinished && !this.isClaimed(namesake))
    if (!isFree || this.#isPending(owner, id))
      return Either.left(
        new NameTakenError({ id, message: `A session named ${id} already exists. Remove it, or choose another name.` }),
      )
    const room =
      namesake !== undefined && this.#holdsSlot(namesake) ? Either.right(namesake) : this.#admit(capacity, owner)
    return Either.map(room, (victim) => {
      const claim = { owner, id, replaces: namesake ?? victim }
      this.#claims.add(claim)
      return claim
    })
  }

  release(claim: Claim<A>): void {
    this.#claims.delete(claim)
  }

  #holdsSlot(occupant: A): boolean {
    return !occupant.isFinished || this.#rules.finished === "keep"
  }

  #isPending(owner: string, id: string): boolean {
    return [...this.#claims].some((claim) => claim.owner === owner && claim.id === id)
  }

  #unusedId(owner: string): string {
    while (true) {
      const id = `pty_${randomHex(this.#rules.idDigits)}`
      if (this.get(owner, id) === undefined && !this.#isPending(owner, id)) return id
    }
  }

  #admit(capacity: Capacity["Type"], owner: string): Either.Either<A | undefined, CapacityError> {
    const holders = new Set([...this.#occupants.values()].filter((occupant) => this.#holdsSlot(occupant)))
    const claims = [...this.#claims]
    const promised = new Set(claims.map(({ replaces }) => replaces))
    // A claim and the session that it replaces share one slot, though each counts for its own owner.
    const shared = ({ replaces }: Claim<A>): A | undefined =>
      replaces !== undefined && holders.has(replaces) ? replaces : undefined
    return capacity.admit(this.#rules, {
      owner,
      takenByOwner:
        [...holders].filter((holder) => holder.owner === owner).length +
        claims.filter((claim) => claim.owner === owner && shared(claim)?.owner !== owner).length,
      takenInAll: holders.size + claims.filter((claim) => shared(claim) === undefined).length,
      evictable: [...holders].filter((holder) => holder.isFinished && !promised.has(holder)),
    })
  }
}
