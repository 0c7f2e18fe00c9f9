import type { DriverError, Machine } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { asDriverError, asSpawnFailure, type Failure } from "../protocol/failures.js"
import type { Operation, Params, Result } from "../protocol/messages.js"
import { Link, type Route } from "./Link.js"

/** A driver's one connection without a terminal, for questions about the daemon and its machine. */
export interface Control {
  readonly hello: Result<"hello">
  ask<Op extends Operation>(op: Op, params: Params<Op>): Effect.Effect<Result<Op>, Failure>
}

/** Connects now, and again when a question finds the link dead. */
export const openControl = (route: Route): Effect.Effect<Control, DriverError, Scope.Scope> =>
  Effect.gen(function* () {
    let link: Link = yield* Effect.acquireRelease(Link.connect(route), () =>
      Effect.suspend(() => link.close(route.timeouts.connectMs)),
    )
    const hello = yield* link.greet()
    const lock = yield* Effect.makeSemaphore(1)
    const renew = Effect.gen(function* () {
      if (link.alive) return
      link = yield* Link.connect(route)
      yield* link.greet()
    }).pipe(Effect.uninterruptible, lock.withPermits(1))

    return {
      hello,
      ask: (op, params) =>
        Effect.suspend(() => {
          const asked = link
          const again = Effect.flatMap(renew, () => link.request(op, params))
          return Effect.catchIf(
            asked.request(op, params),
            () => !asked.alive,
            () => again,
          )
        }),
    }
  })

/** The daemon's machine. */
export const remoteMachine = ({ ask, hello }: Control): Machine["Type"] => ({
  platform: hello.platform,
  resolveDirectory: (path, base) => Effect.mapError(ask("resolveDirectory", { path, base }), asSpawnFailure),
  resolveExecutable: (command, where) =>
    Effect.mapError(ask("resolveExecutable", { command, ...where }), asSpawnFailure),
  defaultShell: Effect.mapError(ask("defaultShell", {}), asDriverError),
  environment: Effect.mapError(ask("environment", {}), asDriverError),
  stage: (files) => Effect.mapError(ask("stage", { files }), asSpawnFailure),
})
