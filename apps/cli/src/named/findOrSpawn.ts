import { presets, type SessionInfo, type SpawnOptions } from "@ptyard/core"
import { causeOf, type Daemon } from "./Daemon.js"

/** Set on a terminal that was started with no command. */
const shellTag = "ptyard.shell"

/** What `ptyard start` asks for. */
export interface Start extends Pick<SpawnOptions, "command" | "args" | "cwd" | "env"> {
  readonly name: string
  readonly cols: number | undefined
  readonly rows: number | undefined
}

const isSameCommand = (info: SessionInfo, { command, args }: Start): boolean =>
  command === undefined
    ? info.tags?.[shellTag] !== undefined
    : JSON.stringify([info.command, info.args]) === JSON.stringify([command, args])

const spawn = (daemon: Daemon, { cols, rows, ...start }: Start): Promise<SessionInfo> => {
  const { size } = presets.agent
  const options = {
    ...start,
    replaceFinished: true,
    baseEnvironment: process.env,
    env: { ...start.env, PTYARD_TERMINAL: `${daemon.link.project}:${start.name}` },
    size: { cols: cols ?? size.cols, rows: rows ?? size.rows },
    tags: start.command === undefined ? { [shellTag]: "" } : undefined,
  }
  return daemon.starting(() => daemon.post("/pty-sessions", options))
}

/** Starts a terminal, unless the same command already runs under its name. */
export const findOrSpawn = async (daemon: Daemon, start: Start): Promise<{ info: SessionInfo; isReused: boolean }> => {
  const { name, command = "" } = start
  try {
    return { info: await spawn(daemon, start), isReused: false }
  } catch (error) {
    // tmux takes a whole command line as one argument, so people write it so here too.
    if (causeOf(error)?.reason === "ProgramNotFound" && /\s/.test(command))
      throw new Error(`No program is named ${JSON.stringify(command)}. Leave out the quotes, or put sh -c before them.`)
    if (causeOf(error)?._tag !== "NameTakenError") throw error
  }
  const info = (await daemon.list()).find(({ id }) => id === name)
  if (info?.status === "running") {
    if (isSameCommand(info, start)) return { info, isReused: true }
    const title = info.title.slice(0, 200)
    throw new Error(`${name} is running another command: ${title}. Choose another name, or first: ptyard kill ${name}`)
  }
  // The terminal that had the name has ended meanwhile, or is being ended.
  if (info?.status === "killing") await daemon.call(info, "exit").catch(() => {})
  return { info: await spawn(daemon, start), isReused: false }
}
