import { resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import { type EventsOverflowError, Sessions } from "@ptyard/core"
import { Turns } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import { Broadcast } from "./terminals/Broadcast.js"
import { followOwner } from "./terminals/followOwner.js"
import { messageHandler } from "./terminals/handleMessage.js"
import { makeTerminals } from "./terminals/makeTerminals.js"
import { hostPlatform, type Platform } from "./terminals/Platform.js"
import type { WorkspaceEvent } from "./terminals/protocol.js"
import type { Terminals } from "./terminals/Terminals.js"

/** Whose workspace, and where. */
export interface WorkspaceOptions {
  /** The owner of its terminals. Open one workspace for each. */
  readonly conversation: string
  /** Holds `.pi/commands.json`. Every terminal must start inside it. */
  readonly root: string
  /** By default the user's shell. */
  readonly shell?: string | undefined
  /** By default this host. */
  readonly platform?: Platform | undefined
}

/** One conversation's named terminals and its project's commands, for any number of front ends. */
export interface Workspace extends Terminals {
  /**
   * Joins as a viewer for as long as the scope lasts: the list, each terminal's kept output, then every event, with
   * no gap or repeat. Leaving ends nothing. A viewer that falls 8 Mi units behind fails, and can join again.
   */
  readonly events: Effect.Effect<Stream.Stream<WorkspaceEvent, EventsOverflowError>, never, Scope.Scope>
  /**
   * Acts on a front end's `WorkspaceMessage`, as an object or as JSON text. It never fails: a problem becomes a
   * `notice`. Fork it for each message: those for one terminal take effect in order, and none holds up another's.
   */
  handle(message: unknown, directory?: string): Effect.Effect<void>
}

/** Opens a workspace on a registry with `presets.workspace`. Closing the scope ends all its terminals. */
export const openWorkspace = (
  options: WorkspaceOptions,
): Effect.Effect<Workspace, never, Sessions | FileSystem | Scope.Scope> =>
  Effect.gen(function* () {
    const { conversation, shell, platform = hostPlatform() } = options
    const root = resolve(options.root)
    const { rules } = yield* Sessions
    const fs = yield* FileSystem
    const owner = yield* Sessions.forOwner(conversation)
    const broadcast = new Broadcast(owner, yield* Effect.scope)
    const { viewers } = broadcast
    yield* Effect.addFinalizer(() =>
      Effect.andThen(Effect.catchAll(owner.close, Effect.logWarning), () => viewers.close()),
    )
    const turns = new Turns()
    yield* followOwner(owner, broadcast, turns)
    const terminals = makeTerminals(owner, broadcast, turns, { root, shell, platform, rules })
    const handle = messageHandler(terminals, root, (event) => viewers.publish(event))
    return {
      ...terminals,
      events: viewers.join(() => broadcast.snapshot()),
      handle: (message, directory) => Effect.provideService(handle(message, directory), FileSystem, fs),
    }
  })
