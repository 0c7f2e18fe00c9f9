import { randomBytes } from "node:crypto"
import { homedir } from "node:os"
import { relative } from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import { isFinished, Machine, type Owner, presets, type Session, Sessions } from "@ptyard/core"
import {
  type CommandList,
  commandNameOf,
  commandStateOf,
  expandCommand,
  followList,
  type ProjectCommand,
  readCommands,
  runCommand,
  saveCommands,
} from "@ptyard/workspace"
import * as Effect from "effect/Effect"
import { type ApiError, fromCore, refuse, refuseField } from "../api/errors.js"
import type { CreateRequest, RunRequest, SaveRequest, Shell } from "../api/schemas.js"
import { argumentsFor, defaultShell, listShells } from "./shells.js"

/** Starts programs for one owner, in one project. */
export interface Launcher {
  readonly shells: Effect.Effect<ReadonlyArray<Shell>, ApiError>
  create(request: CreateRequest): Effect.Effect<Session, ApiError>
  readonly commands: Effect.Effect<CommandList>
  saveCommands(request: SaveRequest): Effect.Effect<CommandList, ApiError>
  /** A command that is running restarts in its terminal. */
  runCommand(name: string, request: RunRequest): Effect.Effect<Session, ApiError>
}

/** Made here, not by the registry, since the default title is taken from it. */
const newId = (): string => `pty_${randomBytes(presets.server.idDigits / 2).toString("hex")}`

/** Why the command could not start in its directory, if so. */
const checkDirectory = (project: string, command: ProjectCommand): Effect.Effect<void, string, Machine | Sessions> =>
  Effect.gen(function* () {
    const { cwd } = expandCommand(command, { directory: project, home: homedir() })
    const path = yield* Effect.mapError((yield* Machine).resolveDirectory(cwd), ({ message }) => message)
    if ((yield* Sessions).rules.outsideProject === "refuse" && /^\.\.([\\/]|$)/.test(relative(project, path)))
      return yield* Effect.fail(`${path} is outside the project. Use a directory inside it.`)
  })

export const makeLauncher = (
  project: string,
  owner: Owner,
): Effect.Effect<Launcher, never, Machine | FileSystem | Sessions> =>
  Effect.gen(function* () {
    const provide = Effect.provide(yield* Effect.context<Machine | FileSystem | Sessions>())
    const oneRunAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)
    // A list that was read before a save must not be followed after it.
    const oneListAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)
    // The file may have been edited by hand. One that is broken, or is empty while an editor saves it, proves nothing.
    const list = Effect.tap(readCommands(project), ({ commands }) =>
      commands.length === 0 ? Effect.void : followList(owner, commands),
    ).pipe(oneListAtATime)

    const create = ({ command: given, args, cwd, title, env, screen }: CreateRequest) =>
      Effect.gen(function* () {
        const name = newId()
        const command = given || (yield* defaultShell(process.platform))
        const program = { command, args: argumentsFor(command, args), project, cwd: cwd || undefined, env }
        const terminal = screen && { ...screen, screen: "live" as const, shellIntegration: true }
        return yield* owner.spawn({ ...program, ...terminal, name, title: title || `Terminal ${name.slice(-4)}` })
      }).pipe(Effect.mapError(fromCore), provide)

    const save = ({ commands, basedOn, edited }: SaveRequest) =>
      Effect.gen(function* () {
        for (const [index, command] of commands.entries())
          if (command.name === edited?.name)
            yield* Effect.mapError(checkDirectory(project, command), (why) => refuseField(`commands.${index}.cwd`, why))
        const saved = yield* Effect.mapError(saveCommands(project, commands, { basedOn }), ({ _tag, message }) =>
          refuse(_tag === "StaleListError" ? "busy" : "invalid", message),
        )
        yield* followList(owner, commands, edited)
        return saved
      }).pipe(oneListAtATime, provide)

    const run = (name: string, { size, colours }: RunRequest) =>
      Effect.gen(function* () {
        const { commands, path, warnings } = yield* list
        const command = commands.find((candidate) => candidate.name === name)
        if (command === undefined) {
          const message = [`There is no command ${JSON.stringify(name)} in ${path}.`, ...warnings].join(" ")
          return yield* Effect.fail(refuse("notFound", message))
        }
        const earlier = (yield* owner.list).filter((info) => commandNameOf(info) === name)
        const alive = earlier.filter((info) => !isFinished(info))
        const running = alive.findLast(commandStateOf) ?? alive.at(-1)
        const options = { project, id: running?.id, size, terminal: { screen: "live", colours } } as const
        const session = yield* Effect.mapError(runCommand(owner, command, options), fromCore)
        // A command has one terminal, and the new one takes the place of any that has ended.
        for (const { id } of earlier.filter(isFinished))
          yield* Effect.ignore(Effect.flatMap(owner.get(id), ({ remove }) => remove))
        return session
      }).pipe(oneRunAtATime, provide)

    return {
      shells: listShells(process.platform).pipe(Effect.mapError(fromCore), provide),
      create,
      commands: provide(list),
      saveCommands: save,
      runCommand: run,
    }
  })
