import * as Effect from "effect/Effect"
import type { Life } from "../session/Life.js"
import type { Services } from "./Services.js"

/** The finished sessions of all owners, and which of them the rule `finished` lets go. */
export class FinishedSessions {
  /** In the order in which they finished, each with the time of that. */
  readonly #since = new Map<Life, number>()
  readonly #services: Services
  readonly #isClaimed: (life: Life) => boolean
  readonly #evict: (life: Life) => void

  constructor(services: Services, isClaimed: (life: Life) => boolean, evict: (life: Life) => void) {
    this.#services = services
    this.#isClaimed = isClaimed
    this.#evict = evict
  }

  add(life: Life): void {
    const { rules, clock, fork } = this.#services
    this.delete(life)
    const since = clock.unsafeCurrentTimeMillis()
    this.#since.set(life, since)
    const seconds = typeof rules.finished === "object" ? rules.finished.forSeconds : undefined
    if (seconds !== undefined) {
      // The timer decides, since it may fire a millisecond before the clock agrees.
      const expire = (): void => {
        if (this.#since.get(life) === since) this.#since.set(life, -Infinity)
        this.trim()
      }
      const expiry = Effect.delay(Effect.sync(expire), seconds * 1_000)
      fork(Effect.asVoid(Effect.forkIn(expiry, life.scope)))
    }
    this.trim()
  }

  delete(life: Life): void {
    this.#since.delete(life)
  }

  /** Removes those that the rule does not keep, but for any that a start in progress counts on. */
  trim(): void {
    const {
      rules: { finished },
      clock,
    } = this.#services
    if (finished === "keep") return
    const { keepLast, forSeconds = Infinity, inAll = Infinity } = finished === "remove" ? { keepLast: 0 } : finished
    const expired = clock.unsafeCurrentTimeMillis() - forSeconds * 1_000
    const keptByOwner = new Map<string, number>()
    let kept = 0
    const spare = [...this.#since].reverse().filter(([life, since]) => {
      if (!life.isFinished || this.#isClaimed(life)) return false
      const ownerKept = keptByOwner.get(life.owner) ?? 0
      if (ownerKept >= keepLast || kept >= inAll || since <= expired) return true
      keptByOwner.set(life.owner, ownerKept + 1)
      kept++
      return false
    })
    for (const [life] of spare.reverse()) this.#evict(life)
  }
}
