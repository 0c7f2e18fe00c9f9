import * as Effect from "effect/Effect"

/** Lets fibers wait for a condition on plain mutable state. Whoever changes the state calls `announce`. */
export class Changes {
  readonly #waiters = new Set<() => void>()

  announce(): void {
    for (const check of this.#waiters) check()
  }

  until(holds: () => boolean): Effect.Effect<void> {
    const change = Effect.async<void>((resume) => {
      const check = () => {
        if (!holds()) return
        this.#waiters.delete(check)
        resume(Effect.void)
      }
      this.#waiters.add(check)
      check()
      return Effect.sync(() => this.#waiters.delete(check))
    })
    // Another fiber may undo the change before this one wakes.
    const settled: Effect.Effect<void> = Effect.suspend(() =>
      holds() ? Effect.void : Effect.zipRight(change, settled),
    )
    return settled
  }
}
