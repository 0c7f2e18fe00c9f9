import type { Node } from "jsonc-parser"
import { parseJson } from "../json/JsonFile.js"
import { commentsOf, lineEndOf, type Member, replaceWithin, takeApart, withProperties } from "../json/members.js"
import { type Entry, entriesOf, fields, listOf } from "./entries.js"
import type { ProjectCommand } from "./ProjectCommand.js"

/** The entry that each command continues: the one of its name, or after a rename, of its command line or place. */
const pair = (commands: ReadonlyArray<ProjectCommand>, entries: ReadonlyArray<Entry>): Map<ProjectCommand, Entry> => {
  const valid = entries.filter((entry) => entry.command !== undefined)
  const free = new Set(valid)
  const pairs = new Map<ProjectCommand, Entry>()
  const likenesses: ReadonlyArray<(entry: Entry, command: ProjectCommand, index: number) => boolean> = [
    (entry, { name }) => entry.name === name,
    (entry, { command }) => entry.command?.command === command,
    (entry, _, index) => valid.length === commands.length && entry === valid[index],
  ]
  for (const alike of likenesses)
    for (const [index, command] of commands.entries()) {
      const entry = pairs.has(command) ? undefined : [...free].find((entry) => alike(entry, command, index))
      if (entry === undefined) continue
      pairs.set(command, entry)
      free.delete(entry)
    }
  return pairs
}

const changes = (from: ProjectCommand | undefined, to: ProjectCommand): Map<string, string | undefined> =>
  new Map(fields.filter((field) => from?.[field] !== to[field]).map((field) => [field, JSON.stringify(to[field])]))

const printNew = (command: ProjectCommand): string =>
  `{ ${[...changes(undefined, command)].map(([field, json]) => `"${field}": ${json}`).join(", ")} }`

const rewriteList = (text: string, list: Node, commands: ReadonlyArray<ProjectCommand>): string => {
  const container = takeApart(text, list)
  const entries = entriesOf(list)
  const pairs = pair(commands, entries)
  const continued = new Map([...pairs].map(([command, entry]) => [entry, command]))
  const waiting = commands.map((command): Member => {
    const entry = pairs.get(command)
    const member = entry && container.members[entries.indexOf(entry)]
    if (entry === undefined || member === undefined) return container.add(printNew(command))
    const changed = changes(entry.command, command)
    return changed.size === 0 ? member : { ...member, body: withProperties(text, entry.node, changed) }
  })
  // Skipped entries stay where they are, unless one could then hide a command of its name.
  const namesakes: Array<Member> = []
  const inPlace = container.members.flatMap((member, index) => {
    const entry = entries[index]
    if (entry?.command !== undefined) return continued.has(entry) ? waiting.splice(0, 1) : commentsOf(member)
    // A duplicate shares the fate of the command that hides it, or it would come back in that one's place.
    if (entry?.hiddenBy !== undefined) {
      const name = continued.get(entry.hiddenBy)?.name
      if (name === undefined) return commentsOf(member)
      const renamed = withProperties(text, entry.node, new Map([["name", JSON.stringify(name)]]))
      namesakes.push(name === entry.name ? member : { ...member, body: renamed })
      return []
    }
    if (!commands.some(({ name }) => name === entry?.name)) return [member]
    namesakes.push(member)
    return []
  })
  return container.print([...inPlace, ...waiting, ...namesakes])
}

/** A readable file's text with these commands. Comments, other keys, skipped entries and layout stay. */
export const rewrite = (text: string, commands: ReadonlyArray<ProjectCommand>): string => {
  const root = parseJson(text)
  const list = listOf(root)
  const whole = { offset: 0, length: text.length }
  if (list !== undefined) return replaceWithin(text, whole, list, rewriteList(text, list, commands))
  const lineEnd = lineEndOf(text)
  const withList =
    root === undefined
      ? `${text.trimEnd()}${lineEnd}{}${lineEnd}`.trimStart()
      : replaceWithin(text, whole, root, withProperties(text, root, new Map([["commands", "[]"]])))
  return rewrite(withList, commands)
}
