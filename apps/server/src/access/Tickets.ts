import { serverLimits } from "../limits.js"
import { hashOf, newSecret } from "./secrets.js"

/** What a ticket opens. */
export interface Admission {
  readonly principal: string
  readonly project: string
  readonly id: string
}

/** Short-lived, single-use stand-ins for a token, since a browser's WebSocket cannot send a header. */
export class Tickets {
  readonly #byHash = new Map<string, Admission & { readonly expiresAt: number }>()

  /** Undefined when too many are out. */
  issue(admission: Admission, now: number): string | undefined {
    for (const [hash, { expiresAt }] of this.#byHash) if (expiresAt <= now) this.#byHash.delete(hash)
    if (this.#byHash.size >= serverLimits.tickets) return undefined
    const ticket = newSecret()
    this.#byHash.set(hashOf(ticket), { ...admission, expiresAt: now + serverLimits.ticketSeconds * 1_000 })
    return ticket
  }

  /** Looks at a ticket without using it up. */
  find(ticket: string, now: number): Admission | undefined {
    const found = this.#byHash.get(hashOf(ticket))
    return found !== undefined && now < found.expiresAt ? found : undefined
  }

  /** False if it was gone already. */
  use(ticket: string): boolean {
    return this.#byHash.delete(hashOf(ticket))
  }

  cancel(matches: (admission: Admission) => boolean): void {
    for (const [hash, admission] of this.#byHash) if (matches(admission)) this.#byHash.delete(hash)
  }
}
