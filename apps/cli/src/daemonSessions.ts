// `--shared`: a command's sessions are those of its project in the user's daemon.
import { type Owner, PtyDriver, type Rules, Sessions } from "@ptyard/core"
import { daemonOwner } from "@ptyard/embed"
import { findProject } from "@ptyard/embed/daemon"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { attempt, CommandError, checked } from "./Command.js"
import { Daemon, ownCommand } from "./named/Daemon.js"

/** Refuses the options that only a registry in this process could honour. */
export const notWithShared = <Values extends object>(
  values: Values,
  options: ReadonlyArray<keyof Values & string>,
): Effect.Effect<void, CommandError> => {
  const given = options.find((option) => [values[option]].flat().some(Boolean))
  return given === undefined ? Effect.void : new CommandError({ message: `--${given} does not go with --shared.` })
}

const sharedOwner = (cwd: string | undefined, rules: Rules): Effect.Effect<Owner, CommandError> =>
  checked(() => daemonOwner({ project: findProject(undefined, cwd), command: ownCommand() }, rules))

/**
 * For a watcher, which must not hide that a daemon has died, or undo a stop, by starting another. It starts one only as
 * it opens, to show the records, and keeps that one from leaving for want of terminals.
 */
export const watchedOwner = (cwd: string | undefined, rules: Rules): Effect.Effect<Owner, CommandError, Scope.Scope> =>
  Effect.gen(function* () {
    const { link } = yield* checked(() => new Daemon(findProject(undefined, cwd)))
    const hold = attempt(() => link.hold("/pty-sessions/events", "{}"))
    yield* Effect.acquireRelease(hold, (socket) => Effect.sync(() => socket.destroy()))
    return yield* checked(() => daemonOwner({ project: link.project, startsDaemon: false }, rules))
  })

/** A registry of that one owner. Closing it ends nothing. */
export const sharedSessions = (cwd: string | undefined, rules: Rules): Layer.Layer<Sessions, CommandError, PtyDriver> =>
  Layer.effect(
    Sessions,
    // The daemon is on this machine, and chooses its driver as this process does.
    Effect.zipWith(sharedOwner(cwd, rules), PtyDriver, (owner, { name, capabilities }) => ({
      rules,
      driver: name,
      capabilities,
      forOwner: () => Effect.succeed(owner),
      owners: Effect.succeed([owner.name]),
      close: Effect.void,
    })),
  )
