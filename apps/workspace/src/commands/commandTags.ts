// Which listed command a session runs is kept in the session's own tags, so that no app needs a table of that.
import { createHash } from "node:crypto"
import type { Owner, Session, SessionInfo } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { commandStateOf, inTurn, outdatedTags } from "./commandState.js"
import type { ProjectCommand } from "./ProjectCommand.js"

/** What a command does, whatever it is called. A line can be longer than a tag. */
const digestOf = ({ command, cwd = "" }: ProjectCommand): string =>
  createHash("sha256").update(`${cwd}\0${command}`).digest("hex")

export const tagsFor = (command: ProjectCommand): Readonly<Record<string, string>> => ({
  "command.name": command.name,
  "command.digest": digestOf(command),
})

export const commandNameOf = ({ tags }: SessionInfo): string | undefined => tags?.["command.name"]

const hasRun = ({ tags }: SessionInfo, command: ProjectCommand): boolean =>
  tags?.["command.digest"] === digestOf(command)

/** The command that a person has just written. */
interface Edited {
  readonly name: string
  readonly formerName?: string | undefined
}

/** The command that a terminal's own has become: the one that `edited` names, or else one that does the same. */
const successorOf = (
  info: SessionInfo,
  unclaimed: ReadonlyArray<ProjectCommand>,
  edited: Edited | undefined,
): ProjectCommand | undefined =>
  unclaimed.find((command) =>
    edited?.formerName === commandNameOf(info) ? command.name === edited?.name : hasRun(info, command),
  )

/**
 * Brings the terminals into line with the list. Each stays with its command when that has a new name. Once a command
 * that has ended is edited or deleted, its terminal no longer says how it stands, and gets "(old)" in its title.
 */
export const followList = (
  owner: Owner,
  commands: ReadonlyArray<ProjectCommand>,
  edited?: Edited,
): Effect.Effect<void> =>
  Effect.gen(function* () {
    const terminals = yield* owner.list
    // A terminal that is outdated must not keep its name from one that is renamed to it.
    const claimed = new Set(terminals.filter(commandStateOf).map(commandNameOf))
    for (const info of terminals) {
      const old = commandNameOf(info)
      if (old === undefined) continue
      const unclaimed = commands.filter(({ name }) => !claimed.has(name))
      const command = commands.find(({ name }) => name === old) ?? successorOf(info, unclaimed, edited)
      const name = command?.name ?? old
      claimed.add(name)
      const { status } = commandStateOf(info) ?? {}
      const hasEnded = status === "done" || status === "failed" || status === "stopped"
      const isOutdated = hasEnded && (command === undefined || !hasRun(info, command))
      if (name === old && !isOutdated) continue
      const follow = (session: Session) =>
        Effect.gen(function* () {
          // It may have been run again since it was listed.
          if ((yield* session.info).restarts !== info.restarts) return
          yield* session.addTags({ "command.name": name, ...(isOutdated && outdatedTags) })
          if (info.title === old) yield* session.setTitle(isOutdated ? `${name} (old)` : name)
        }).pipe(inTurn(session))
      yield* Effect.ignore(Effect.flatMap(owner.get(info.id), follow))
    }
  })
