import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Machine } from "../driver/Machine.js"
import type { Capabilities, PtyDriver } from "../driver/PtyDriver.js"
import type { DriverError, InvalidArgumentError, TerminateError } from "../errors.js"
import { checkRules } from "../launch/checks.js"
import { presets, type Rules } from "../launch/presets.js"
import { defined } from "../validate.js"
import type { Owner } from "./Owner.js"
import { Registry } from "./Registry.js"
import { reattach } from "./reattach.js"
import { restorers } from "./restore.js"
import { gatherServices, withCallersServices } from "./Services.js"

/** The registry: every session, by owner, under one set of rules. */
export class Sessions extends Context.Tag("ptyard/Sessions")<
  Sessions,
  {
    readonly rules: Rules
    /** The name of its default driver, such as the one that `auto` took. */
    readonly driver: string
    /** What that driver can do. */
    readonly capabilities: Capabilities
    /** The sessions of one owner: a user, a chat, a token. The same name gives the same sessions until it is closed. */
    forOwner(name: string): Effect.Effect<Owner>
    /** The names of the owners that have sessions. */
    readonly owners: Effect.Effect<ReadonlyArray<string>>
    /** Ends every session, as closing the layer does, but can say what survived. Durable sessions are only detached. */
    readonly close: Effect.Effect<void, TerminateError>
  }
>() {
  /** The sessions of one owner, from the registry in the context. */
  static forOwner(name: string): Effect.Effect<Owner, never, Sessions> {
    return Effect.flatMap(Sessions, (sessions) => sessions.forOwner(name))
  }

  /**
   * A registry on the driver that is provided to it, with `rules` over `presets.default`. Every other service has
   * its default unless it is provided too, or a caller has it. `Drivers` adds more drivers. With a driver that
   * provides `Durability`, the sessions of earlier hosts are found again. With `Records`, they are found as
   * finished ones.
   */
  static layer(
    rules: Partial<Rules> = {},
  ): Layer.Layer<Sessions, InvalidArgumentError | DriverError, PtyDriver | Machine> {
    return Layer.scoped(
      Sessions,
      Effect.gen(function* () {
        const services = yield* gatherServices({ ...presets.default, ...defined(yield* checkRules(rules)) })
        const registry = new Registry(services)
        // A scope's end has no way to fail but this, and an orphan must not go unsaid.
        yield* Effect.addFinalizer(() => Effect.orDie(registry.close))
        yield* reattach(services, registry)
        const unrestored = yield* restorers(services, registry)
        return {
          rules: services.rules,
          driver: services.driver.name,
          capabilities: services.driver.capabilities,
          forOwner: (name) =>
            Effect.flatMap(withCallersServices(services), (found) =>
              Effect.map(unrestored.get(found.ownership.ownerOf(name)) ?? Effect.void, () =>
                registry.forOwner(found, name),
              ),
            ),
          owners: Effect.sync(() => [...new Set([...registry.owners, ...unrestored.keys()])]),
          close: registry.close,
        }
      }),
    )
  }
}
