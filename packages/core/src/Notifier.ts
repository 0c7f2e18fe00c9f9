import * as Effect from "effect/Effect"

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
}
