import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Scope from "effect/Scope"
import { OwnerClosedError } from "../errors.js"
import { Notifier } from "../Notifier.js"

const ownerClosed = (): OwnerClosedError =>
  new OwnerClosedError({
    message: "This owner has been closed, so nothing was started. Ask an open registry for a new one.",
  })

interface Start {
  fiber?: Fiber.RuntimeFiber<unknown, unknown>
}

/** An owner's spawns and restarts in progress, which closing the owner cuts short. */
export class Starts {
  readonly #pending = new Set<Start>()
  readonly #changes = new Notifier()
  #closed = false

  /** Runs `prepare`, then `commit` with no pause between, then closes the scope, in which `prepare` left its undoing. */
  attempt<A, B, E>(
    prepare: Effect.Effect<A, E, Scope.Scope>,
    commit: (prepared: A) => Effect.Effect<B>,
  ): Effect.Effect<B, E | OwnerClosedError> {
    const conclude = (exit: Exit.Exit<A, E>): Effect.Effect<B, E | OwnerClosedError> => {
      if (this.#closed) return ownerClosed()
      return Exit.isSuccess(exit) ? Effect.uninterruptible(commit(exit.value)) : Exit.failCause(exit.cause)
    }
    const run = (start: Start, scope: Scope.Scope) =>
      Effect.acquireUseRelease(
        Effect.fork(Effect.interruptible(Scope.extend(prepare, scope))),
        (fiber) => {
          start.fiber = fiber
          return this.#closed ? ownerClosed() : Effect.flatMap(Fiber.await(fiber), conclude)
        },
        (fiber) => (fiber.unsafePoll() === null ? Fiber.interrupt(fiber) : Effect.void),
      )
    return Effect.acquireUseRelease(
      Effect.sync(() => {
        const start: Start = {}
        this.#pending.add(start)
        return start
      }),
      (start) => Effect.scopedWith((scope) => run(start, scope)),
      (start) =>
        Effect.sync(() => {
          this.#pending.delete(start)
          this.#changes.notify()
        }),
    )
  }

  refuseNew(): void {
    this.#closed = true
  }

  /** Completes once every start in progress has been undone. */
  get cutShort(): Effect.Effect<void> {
    return Effect.suspend(() =>
      Effect.andThen(
        Fiber.interruptAll([...this.#pending].flatMap(({ fiber }) => fiber ?? [])),
        this.#changes.until(() => this.#pending.size === 0),
      ),
    )
  }
}
