import * as Effect from "effect/Effect"
import * as Option from "effect/Option"

/** Joins the synchronous output path to fibers: they wait on a condition, and each change tests it again. */
export class Notifier {
  readonly #waiters = new Set<() => void>()

  notify(): void {
    if (this.#waiters.size > 0) for (const test of this.#waiters) test()
  }

  until(condition: () => boolean): Effect.Effect<void> {
    return Effect.async((resume) => {
      if (condition()) return resume(Effect.void)
      const test = (): void => {
        if (!condition()) return
        this.#waiters.delete(test)
        resume(Effect.void)
      }
      this.#waiters.add(test)
      return Effect.sync(() => this.#waiters.delete(test))
    })
  }

  /** Whether a condition comes to hold in this time. The limit is kept in an uninterruptible region too. */
  within(ms: number, condition: () => boolean): Effect.Effect<boolean> {
    const held = Effect.interruptible(this.until(condition))
    return ms === Infinity ? Effect.as(held, true) : Effect.map(Effect.timeoutOption(held, ms), Option.isSome)
  }
}
