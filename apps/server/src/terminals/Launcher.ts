import { randomBytes } from "node:crypto"
import type { FileSystem } from "@effect/platform/FileSystem"
import { type Machine, type Owner, presets, type Session, type Size, type SpawnOptions } from "@ptyard/core"
import { type CommandList, type ProjectCommand, readCommands, runCommand, saveCommands } from "@ptyard/workspace"
import * as Effect from "effect/Effect"
import { type ApiError, fromCore, refuse } from "../api/errors.js"
import type { CreateRequest, Shell } from "../api/schemas.js"
import type { Started } from "./Started.js"
import { argumentsFor, defaultShell, listShells } from "./shells.js"

/** Starts programs for one owner, in one project. */
export interface Launcher {
  readonly shells: Effect.Effect<ReadonlyArray<Shell>, ApiError>
  create(request: CreateRequest): Effect.Effect<Session, ApiError>
  readonly commands: Effect.Effect<CommandList>
  saveCommands(commands: ReadonlyArray<ProjectCommand>): Effect.Effect<CommandList, ApiError>
  /** A command that is running restarts in its terminal. */
  runCommand(name: string, size: Size | undefined): Effect.Effect<Session, ApiError>
}

/** Made here, not by the registry, since the default title is taken from it. */
const newId = (): string => `pty_${randomBytes(presets.server.idDigits / 2).toString("hex")}`

export const makeLauncher = (
  principal: string,
  project: string,
  owner: Owner,
  started: Started,
): Effect.Effect<Launcher, never, Machine | FileSystem> =>
  Effect.gen(function* () {
    const provide = Effect.provide(yield* Effect.context<Machine | FileSystem>())
    const oneRunAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)

    const spawn = (options: SpawnOptions | undefined, commandName: string | null) =>
      Effect.uninterruptibleMask((interruptible) =>
        Effect.tap(interruptible(owner.spawn(options)), (session) =>
          started.add({ principal, project, id: session.id, session, commandName }),
        ),
      )

    const create = ({ command: given, args, cwd, title, env }: CreateRequest) =>
      Effect.gen(function* () {
        const name = newId()
        const command = given || (yield* defaultShell(process.platform))
        const program = { command, args: argumentsFor(command, args), project, cwd: cwd || undefined, env }
        return yield* spawn({ ...program, name, title: title || `Terminal ${name.slice(-4)}` }, null)
      }).pipe(Effect.mapError(fromCore), provide)

    const run = (name: string, size: Size | undefined) =>
      Effect.gen(function* () {
        const { commands, path, warnings } = yield* readCommands(project)
        const command = commands.find((candidate) => candidate.name === name)
        if (command === undefined) {
          const message = [`There is no command ${JSON.stringify(name)} in ${path}.`, ...warnings].join(" ")
          return yield* Effect.fail(refuse("notFound", message))
        }
        const running = (yield* owner.list).find(({ id }) => started.all.get(id)?.commandName === name)
        // The terminal is announced as it starts, well before its command has been typed, and must be known by then.
        const recording: Owner = { ...owner, spawn: (options) => spawn(options, name) }
        return yield* Effect.mapError(runCommand(recording, command, { project, id: running?.id, size }), fromCore)
      }).pipe(oneRunAtATime, provide)

    return {
      shells: listShells(process.platform).pipe(Effect.mapError(fromCore), provide),
      create,
      commands: provide(readCommands(project)),
      saveCommands: (commands) =>
        saveCommands(project, commands).pipe(
          Effect.mapError(({ message }) => refuse("invalid", message)),
          provide,
        ),
      runCommand: run,
    }
  })
