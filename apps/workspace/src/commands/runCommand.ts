import { homedir } from "node:os"
import { resolve } from "node:path"
import {
  isFinished,
  type Owner,
  type RestartOptions,
  type Session,
  type SessionNotFoundError,
  type Size,
  type SpawnFailure,
  type SpawnOptions,
  type TerminateError,
  type WaitFailure,
  type WriteError,
} from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import { commandBanner } from "../terminals/banners.js"
import { chooseShell, hostPlatform } from "../terminals/Platform.js"
import { inTurn, startingTags } from "./commandState.js"
import { tagsFor } from "./commandTags.js"
import { enterCommand } from "./enterCommand.js"
import { expandCommand } from "./expand.js"
import type { ProjectCommand } from "./ProjectCommand.js"

/** Where a command runs. */
export interface RunOptions {
  /** The command's directory must resolve inside it. */
  readonly project: string
  /** The current directory, which is `${pwd}`. By default the project. */
  readonly directory?: string | undefined
  /** The session to restart if there is one, or else the name of the new one. By default a new id. */
  readonly id?: string | undefined
  /** A session that is running keeps its own. */
  readonly size?: Size | undefined
  /** By default the user's shell, with `-i`. On Windows, the one that a workspace chooses. */
  readonly shell?: { readonly command?: string | undefined; readonly args: ReadonlyArray<string> } | undefined
  /** For a new session. `commandStateOf` gives `unknown` unless its screen is live, here or by the registry's rules. */
  readonly terminal?: Pick<SpawnOptions, "screen" | "answerQueries" | "colours"> | undefined
  /** What `~` means. By default the user's home. */
  readonly home?: string | undefined
}

/** Why a command could not be started. */
export type RunFailure = SpawnFailure | SessionNotFoundError | TerminateError | WaitFailure | WriteError

/** In place, also after an exit, so that no reader's cursor goes back. */
const restart = (
  session: Session,
  program: RestartOptions,
  size: Size | undefined,
): Effect.Effect<Session, RunFailure> =>
  Effect.gen(function* () {
    const before = yield* session.info
    // With no command a restart keeps the old program, which is right only if that was such a shell.
    const wasShell = `${before.args}` === `${program.args}`
    yield* session.restart({
      ...program,
      tags: { ...before.tags, ...program.tags },
      command: program.command ?? (wasShell ? undefined : process.env.SHELL || "sh"),
    })
    if (size !== undefined && isFinished(before)) yield* session.resize(size)
    return session
  }).pipe(inTurn(session))

/** A started shell, and the step that types the command into it. */
export const startShellFor = (
  owner: Owner,
  command: ProjectCommand,
  { project, directory = "", id, size, terminal, shell = chooseShell(hostPlatform()), home = homedir() }: RunOptions,
  note = "",
): Effect.Effect<{ session: Session; typeCommand: Effect.Effect<void, RunFailure> }, RunFailure> =>
  Effect.gen(function* () {
    const context = { directory: resolve(project, directory), home, shell: shell.command }
    const { commandLine, cwd, env } = expandCommand(command, context)
    const banner = commandBanner(command.command, cwd, home) + note
    const tags = { ...tagsFor(command), ...startingTags }
    const program = { ...shell, cwd, project, env, title: command.name, tags, banner, shellIntegration: true }
    const known = id === undefined ? undefined : Option.getOrUndefined(yield* Effect.option(owner.get(id)))
    const spawn = owner.spawn({ ...program, ...terminal, name: id, size })
    // A registry may drop a session as it exits, which can be at any moment.
    const session = yield* known === undefined
      ? spawn
      : Effect.catchTag(restart(known, program, size), "SessionNotFoundError", () => spawn)
    // Typed before the line editor is up, the command would be echoed twice, and cut at the kernel's line limit.
    const ready = session.wait({ until: "input", idleMs: 200, timeoutMs: 5_000 })
    // A shell that has already exited has said why, and its exit is reported as any other.
    const typing = Effect.andThen(ready, enterCommand(session, commandLine.trim())).pipe(
      Effect.catchIf(
        (error) => error._tag === "WriteError" && error.reason === "Exited",
        () => Effect.void,
      ),
    )
    // A caller who gives up must not leave a banner with no command under it.
    return { session, typeCommand: Effect.flatMap(Effect.forkDaemon(Effect.interruptible(typing)), Fiber.join) }
  })

/**
 * Starts a shell in the command's directory, with a cleared screen and a banner, and types the command into it.
 * An existing session is restarted in place, and a bad directory leaves it alone. Run one at a time for each `id`.
 */
export const runCommand = (
  owner: Owner,
  command: ProjectCommand,
  options: RunOptions,
): Effect.Effect<Session, RunFailure> =>
  Effect.flatMap(startShellFor(owner, command, options), ({ session, typeCommand }) => Effect.as(typeCommand, session))
