import { faultOf } from "@ptyard/core/internal"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type { Node } from "jsonc-parser"
import { valueAt } from "../json/members.js"
import { maxCommands, ProjectCommand } from "./ProjectCommand.js"

export const fields = ["name", "command", "cwd"] as const

/** An element of the list: a command, or the reason that it is skipped. */
export type Entry = { readonly node: Node; readonly name: unknown } & (
  | { readonly command: ProjectCommand; readonly fault?: undefined; readonly hiddenBy?: undefined }
  /** `hiddenBy` is the earlier command of its name, if that is all that is wrong with it. */
  | { readonly command?: undefined; readonly fault: string; readonly hiddenBy?: Entry }
)

/** The node that should be the array of commands: the whole file, or its `commands`. */
export const listOf = (root: Node | undefined): Node | undefined =>
  root?.type === "object" ? valueAt(root, "commands") : root

const decode = (node: Node): Either.Either<ProjectCommand, string> => {
  if (node.type !== "object") return Either.left('it must be an object with "name" and "command"')
  const given = fields.flatMap((field) => {
    const value = valueAt(node, field)
    return value === undefined || value.type === "null" ? [] : [[field, value.value ?? []]]
  })
  return Schema.decodeUnknownEither(ProjectCommand)(Object.fromEntries(given)).pipe(
    Either.mapLeft(faultOf),
    Either.mapLeft(({ path, problem }) => `"${path.join(".")}" ${problem}`),
  )
}

export const entriesOf = (list: Node): ReadonlyArray<Entry> => {
  const named = new Map<string, Entry>()
  return (list.children ?? []).map((node): Entry => {
    const entry = { node, name: node.type === "object" ? valueAt(node, "name")?.value : undefined }
    const decoded = decode(node)
    if (Either.isLeft(decoded)) return { ...entry, fault: decoded.left }
    const hiddenBy = named.get(decoded.right.name)
    if (hiddenBy !== undefined) return { ...entry, fault: "an earlier command has that name", hiddenBy }
    if (named.size === maxCommands) return { ...entry, fault: `a list holds at most ${maxCommands} commands` }
    const valid = { ...entry, command: decoded.right }
    named.set(decoded.right.name, valid)
    return valid
  })
}
