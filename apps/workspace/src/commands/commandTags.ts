// Which listed command a session runs is kept in the session's own tags, so that no app needs a table of that.
import { createHash } from "node:crypto"
import type { Owner, SessionInfo } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type { ProjectCommand } from "./ProjectCommand.js"

/** What a command does, whatever it is called. A line can be longer than a tag. */
const digestOf = ({ command, cwd = "" }: ProjectCommand): string =>
  createHash("sha256").update(`${cwd}\0${command}`).digest("hex")

export const tagsFor = (command: ProjectCommand): Readonly<Record<string, string>> => ({
  "command.name": command.name,
  "command.digest": digestOf(command),
})

export const commandNameOf = ({ tags }: SessionInfo): string | undefined => tags?.["command.name"]

/**
 * Keeps each terminal with its command, when the list has that under a new name. That is the name which `edited`
 * gives, or else that of a command with the same line and directory, and no terminal of its own.
 */
export const followRenames = (
  owner: Owner,
  commands: ReadonlyArray<ProjectCommand>,
  edited?: { readonly name: string; readonly formerName?: string | undefined },
): Effect.Effect<void> =>
  Effect.gen(function* () {
    const terminals = yield* owner.list
    const taken = new Set(terminals.map(commandNameOf))
    for (const info of terminals) {
      const old = commandNameOf(info)
      if (old === undefined || commands.some(({ name }) => name === old)) continue
      const renamed = commands.find((command) =>
        edited?.formerName === old
          ? command.name === edited.name
          : !taken.has(command.name) && digestOf(command) === info.tags?.["command.digest"],
      )
      if (renamed === undefined) continue
      taken.add(renamed.name)
      yield* Effect.ignore(
        Effect.tap(owner.get(info.id), (session) =>
          Effect.andThen(session.addTags(tagsFor(renamed)), () =>
            info.title === old ? session.setTitle(renamed.name) : Effect.void,
          ),
        ),
      )
    }
  })
