import { resolve } from "node:path"
import type { FileSystem } from "@effect/platform/FileSystem"
import type { InvalidArgumentError } from "@ptyard/core"
import { invalidIn, Turns } from "@ptyard/core/internal"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { getNodeValue } from "jsonc-parser"
import { encode } from "../json/encoding.js"
import {
  type JsonFile,
  JsonFileError,
  locate,
  maxFileBytes,
  openJsonFile,
  parseJson,
  systemCause,
} from "../json/JsonFile.js"
import { writeAtomically } from "../json/writeAtomically.js"
import { entriesOf, listOf } from "./entries.js"
import { type CommandList, type ProjectCommand, ProjectCommands } from "./ProjectCommand.js"
import { rewrite } from "./rewrite.js"

const pathIn = (project: string): string => resolve(project, ".pi", "commands.json")

const open = (path: string): Effect.Effect<JsonFile, JsonFileError, FileSystem> =>
  Effect.tap(openJsonFile(path), ({ text, root }) => {
    const list = listOf(root)
    if (list === undefined || list.type === "array") return Effect.void
    const message = `${locate(path, text, list.offset)}: expected a list of commands, as in { "commands": [ … ] }.`
    return new JsonFileError({ path, message })
  })

const maxWarnings = 20

const interpret = (path: string, { text, root }: Pick<JsonFile, "text" | "root">): CommandList => {
  const list = listOf(root)
  if (list === undefined)
    return { commands: [], path, warnings: root?.children?.length ? [`${path} has no "commands" list.`] : [] }
  const entries = entriesOf(list)
  const skipped = [...entries.entries()].filter(([, { fault }]) => fault !== undefined)
  const warnings = skipped.slice(0, maxWarnings).map(([index, { node, name, fault }]) => {
    const named = typeof name === "string" ? ` (${JSON.stringify(name.slice(0, 200))})` : ""
    return `${locate(path, text, node.offset)}: entry ${index + 1}${named} is skipped: ${fault}.`
  })
  if (skipped.length > maxWarnings) warnings.push(`${path}: ${skipped.length - maxWarnings} more entries are skipped.`)
  return { commands: entries.flatMap(({ command }) => command ?? []), path, warnings }
}

/**
 * Reads the project's `.pi/commands.json`. No file is an empty list. A bad entry is skipped with a warning, and a
 * file that cannot be read at all is `broken`: an empty list, and a warning with the line and column.
 */
export const readCommands = (
  project: string,
): Effect.Effect<CommandList & { readonly broken: boolean }, never, FileSystem> =>
  Effect.match(open(pathIn(project)), {
    onSuccess: (file) => ({ ...interpret(pathIn(project), file), broken: false }),
    onFailure: ({ path, message }) => ({ commands: [], path, warnings: [message], broken: true }),
  })

/** The entries that `readCommands` gives, as plain JSON, with every key that they have in the file. */
export const readCommandsAsJson = (project: string): Effect.Effect<string, JsonFileError, FileSystem> =>
  Effect.map(open(pathIn(project)), ({ root }) => {
    const list = listOf(root)
    const nodes = (list ? entriesOf(list) : []).flatMap(({ node, command }) => (command ? [node] : []))
    return JSON.stringify(nodes.map(getNodeValue), null, 2)
  })

/** A save was refused, since it would have undone a change that its caller had not seen. */
export class StaleListError extends Data.TaggedError("StaleListError")<{ readonly message: string }> {}

const contentOf = (commands: ReadonlyArray<ProjectCommand>): string =>
  JSON.stringify(commands.map(({ name, command, cwd = "" }) => [name, command, cwd]))

/** A save reads the file and then writes it, and no other may come in between. */
const saves = new Turns()

/**
 * Makes these the project's commands, atomically. The file keeps its encoding, comments, other keys and skipped
 * entries. A file that cannot be read is left alone, and the save fails. So it does if `basedOn`, the list as the
 * caller last read it, is no longer the file's.
 */
export const saveCommands = (
  project: string,
  commands: ReadonlyArray<ProjectCommand>,
  { basedOn }: { readonly basedOn?: ReadonlyArray<ProjectCommand> | undefined } = {},
): Effect.Effect<CommandList, JsonFileError | InvalidArgumentError | StaleListError, FileSystem> =>
  Effect.gen(function* () {
    const path = pathIn(project)
    const notSaved = (cause: string) => new JsonFileError({ path, message: `The commands were not saved. ${cause}` })
    const valid = yield* Effect.mapError(Schema.decode(ProjectCommands)(commands), (error) =>
      invalidIn("the commands", error),
    )
    const file = yield* Effect.mapError(open(path), ({ message }) => notSaved(`First correct ${message}`))
    if (basedOn !== undefined && contentOf(basedOn) !== contentOf(interpret(path, file).commands))
      return yield* new StaleListError({
        message: "The commands were not saved, since they have been changed elsewhere. Look at them, and save again.",
      })
    const text = rewrite(file.text, valid)
    const bytes = encode(text, file.encoding)
    if (bytes.length > maxFileBytes) return yield* notSaved(`${path} would be larger than ${maxFileBytes} bytes.`)
    yield* Effect.mapError(writeAtomically(path, bytes), (error) => notSaved(`${path}: ${systemCause(error)}.`))
    return interpret(path, { text, root: parseJson(text) })
  }).pipe((save) => saves.takeFor(pathIn(project), save))
