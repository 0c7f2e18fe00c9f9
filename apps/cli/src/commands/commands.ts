import { resolve } from "node:path"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { statuses } from "@ptyard/core/internal"
import { type CommandList, readCommands, readCommandsAsJson, spawnOptionsFor } from "@ptyard/workspace"
import * as Effect from "effect/Effect"
import { columns } from "../arguments.js"
import { CommandError, defineCommand } from "../Command.js"
import { driverLayer, driverOptions } from "../drivers.js"
import { oneLine, remark } from "../remark.js"
import { runProgram } from "../run/runProgram.js"

const load = (project: string, status: number) =>
  Effect.gen(function* () {
    if (!(yield* Effect.orElseSucceed((yield* FileSystem).exists(project), () => false)))
      return yield* new CommandError({ message: `The directory ${project} does not exist.`, status })
    const list = yield* readCommands(project)
    for (const warning of list.warnings) remark(oneLine(warning))
    return list
  }).pipe(Effect.provide(NodeFileSystem.layer))

const print = ({ commands, path, warnings }: CommandList): void => {
  const rows = commands.map(
    ({ name, command, cwd }) => [oneLine(name), oneLine(cwd ? `${command}  (in ${cwd})` : command)] as const,
  )
  if (rows.length > 0) process.stdout.write(`${columns(rows)}\n`)
  else if (warnings.length === 0) process.stderr.write(`No commands yet. Add them to ${path}.\n`)
}

const asJson = (project: string) =>
  readCommandsAsJson(project).pipe(
    Effect.mapError(({ message }) => new CommandError({ message, status: 1 })),
    Effect.provide(NodeFileSystem.layer),
  )

export const command = defineCommand({
  usage: "commands list|run NAME [options]",
  description: `Lists the commands in the project's .pi/commands.json, or runs one to its end in a terminal.

list exits 1 if the file is broken. run exits with the command's status, or 125 if it could not be started.`,
  example: "ptyard commands run dev --cwd ~/code/app",
  operands: "words",
  failureStatus: statuses.ownError,
  options: {
    cwd: { value: "DIR", help: "The project (default the current directory)" },
    json: { help: "With list: print the entries as JSON, as they are written" },
    ...driverOptions,
  },
  run: ({ values, operands: [action, name, ...extra] }) =>
    Effect.gen(function* () {
      const project = resolve(values.cwd ?? "")
      if (action === "list" && name === undefined) {
        const list = yield* load(project, 1)
        if (values.json) process.stdout.write(`${list.broken ? "[]" : yield* asJson(project)}\n`)
        else print(list)
        return list.broken ? 1 : 0
      }
      if (action !== "run" || name === undefined || extra.length > 0)
        return yield* new CommandError({ message: "Say list, or run and one NAME. See ptyard commands --help." })
      const { commands, path, broken } = yield* load(project, statuses.ownError)
      if (broken) return statuses.ownError
      const entry = commands.find((command) => command.name === name)
      if (entry === undefined) {
        const known = commands.map((command) => `"${oneLine(command.name)}"`).join(", ") || "none"
        return yield* new CommandError({
          message: `No command is named ${JSON.stringify(name)}. ${path} has: ${known}.`,
        })
      }
      const run = Effect.flatMap(spawnOptionsFor(entry, project), (options) => runProgram({ ...options, project }))
      return yield* Effect.provide(Effect.scoped(run), driverLayer(values))
    }),
})
