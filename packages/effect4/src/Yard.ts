import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import * as ptyard from "ptyard"
import type * as Core from "ptyard/core"
import { type Failure, fromCall, toCallback } from "./fromPromises.js"
import { type Owner, ownerOf } from "./Owner.js"
import type { AskPermission } from "./Session.js"

/** The options of `open`, with functions that give Effects. */
export interface YardOptions extends Omit<ptyard.OpenOptions, "permission" | "environmentHook"> {
  /** Asked before each spawn. By default every command is allowed. */
  readonly permission?: AskPermission | undefined
  /** Adds variables to each spawn, over the caller's own. */
  readonly environmentHook?:
    | ((session: Core.PendingSession) => Effect.Effect<Readonly<Record<string, string>>, unknown>)
    | undefined
}

type NotOpened = Core.InvalidArgumentError | Core.DriverError

/** If something cannot be ended, the `TerminateError` is the scope's defect. */
const closedWithScope = <Opened extends ptyard.Owner>(open: () => Promise<Opened>) =>
  Effect.acquireRelease(fromCall<Opened, NotOpened>(open), (opened) => Effect.orDie(ownerOf(opened).close))

/** A registry of sessions. It acts as one owner itself, and closing it closes every owner. */
export class Yard extends Context.Service<
  Yard,
  Owner &
    Pick<ptyard.Yard, "rules" | "driver" | "capabilities"> & {
      /** The sessions of another owner: a user, a chat, a token. */
      forOwner(name: string): Owner
      /** The names of the owners that have sessions. */
      readonly owners: Effect.Effect<ReadonlyArray<string>>
    }
>()("ptyard/Yard") {
  /** Closing the layer ends all that it started. */
  static layer(options: YardOptions = {}): Layer.Layer<Yard, Failure<NotOpened>> {
    return Layer.effect(
      Yard,
      Effect.gen(function* () {
        const permission = yield* toCallback(options.permission)
        const environmentHook = yield* toCallback(options.environmentHook)
        const yard = yield* closedWithScope(() => ptyard.open({ ...options, permission, environmentHook }))
        return {
          ...ownerOf(yard),
          forOwner: (name) => ownerOf(yard.forOwner(name)),
          owners: fromCall(() => yard.owners()),
          rules: yard.rules,
          driver: yard.driver,
          capabilities: yard.capabilities,
        }
      }),
    )
  }
}

/** A project's named terminals, in the user's daemon. Closing the scope ends those that this owner started. */
export const connect = (options?: ptyard.ConnectOptions): Effect.Effect<Owner, Failure<NotOpened>, Scope.Scope> =>
  Effect.map(
    closedWithScope(() => ptyard.connect(options)),
    ownerOf,
  )
