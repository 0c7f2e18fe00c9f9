import { presets, type SessionInfo, type SpawnOptions } from "@ptyard/core"
import { withoutPagers } from "@ptyard/core/internal"
import { ownSettings } from "@ptyard/embed/daemon"
import { causeOf, type Daemon } from "./Daemon.js"

/** Set on a terminal that was started with no command. */
const shellTag = "ptyard.shell"

/** Set on a terminal that a person started with `--attach`. */
const attachedTag = "ptyard.attached"

/** The caller's variables, for a terminal with these tags. A pager would hold up a caller who cannot see it. */
export const variablesFor = (tags: SessionInfo["tags"]): Record<string, string> => ({
  ...(process.env as Record<string, string>),
  ...(tags?.[attachedTag] === undefined && withoutPagers(process.platform === "win32")),
})

/** What `ptyard start` asks for. */
export interface Start extends Pick<SpawnOptions, "command" | "args" | "cwd" | "env" | "recordWaits"> {
  readonly name: string
  readonly isAttached: boolean
  /** The absolute path of a recording. */
  readonly record: string | undefined
  readonly cols: number | undefined
  readonly rows: number | undefined
}

/** How a running terminal differs from what was asked for, given core's list. No variable's value is shown. */
const differencesOf = (
  info: SessionInfo,
  { command, record }: Start,
  differs: ReadonlyArray<string>,
): Array<string> => {
  // Two callers who ask for a shell may each have another in `SHELL`.
  const isAnyShell = command === undefined && info.tags?.[shellTag] !== undefined
  const variables = differs.flatMap((field) => (field.startsWith("env.") ? [field.slice("env.".length)] : []))
  return [
    differs.includes("command") && !isAnyShell && `another command: ${info.title.slice(0, 200)}`,
    differs.includes("cwd") && `in another directory: ${info.cwd}`,
    variables.length > 0 && `with another --env for ${variables.join(", ")}`,
    differs.includes("record") && `without being recorded to ${record}`,
  ].filter((difference) => difference !== false)
}

const spawn = (daemon: Daemon, { cols, rows, isAttached, ...start }: Start): Promise<SessionInfo> => {
  const { size } = presets.agent
  const tags = { ...(start.command === undefined && { [shellTag]: "" }), ...(isAttached && { [attachedTag]: "" }) }
  const options = {
    ...start,
    replaceFinished: true,
    baseEnvironment: variablesFor(tags),
    process: ownSettings(),
    size: { cols: cols ?? size.cols, rows: rows ?? size.rows },
    tags,
  }
  return daemon.post("/pty-sessions", options)
}

/** Starts a terminal, unless just such a one already runs under its name. */
export const findOrSpawn = async (daemon: Daemon, start: Start): Promise<{ info: SessionInfo; isReused: boolean }> => {
  const { name, command = "" } = start
  let differs: ReadonlyArray<string> | undefined
  try {
    return { info: await spawn(daemon, start), isReused: false }
  } catch (error) {
    // tmux takes a whole command line as one argument, so people write it so here too.
    if (causeOf(error)?.reason === "ProgramNotFound" && /\s/.test(command))
      throw new Error(`No program is named ${JSON.stringify(command)}. Leave out the quotes, or put sh -c before them.`)
    if (causeOf(error)?._tag !== "NameTakenError") throw error
    differs = causeOf(error)?.differs as typeof differs
  }
  const info = (await daemon.list()).find(({ id }) => id === name)
  if (info?.status === "running" && differs !== undefined) {
    const differences = differencesOf(info, start, differs)
    if (differences.length === 0) return { info, isReused: true }
    throw new Error(`${name} is running ${differences.join("; ")}. Choose another name, or first: ptyard kill ${name}`)
  }
  // The terminal that had the name has ended meanwhile, or is being ended.
  if (info?.status === "killing") await daemon.call(info, "exit").catch(() => {})
  return findOrSpawn(daemon, start)
}
