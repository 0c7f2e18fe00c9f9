import type { Launch } from "@ptyard/posix"
import type { IPtyForkOptions } from "./api.js"

export const windows = process.platform === "win32"

const optionTypes = {
  name: "string",
  cols: "number",
  rows: "number",
  cwd: "string",
  env: "object",
  uid: "number",
  gid: "number",
  encoding: "string",
} as const

/** These describe the host's own terminal, and would mislead a program in a new one. */
const ofHostTerminal = ["TMUX", "TMUX_PANE", "STY", "WINDOW", "WINDOWID", "TERMCAP", "COLUMNS", "LINES"]

const variables = (given: NodeJS.ProcessEnv): Record<string, string> =>
  Object.fromEntries(
    Object.entries(given)
      .filter(([name, value]) => value !== undefined && !(given === process.env && ofHostTerminal.includes(name)))
      .map(([name, value]) => [name, String(value)]),
  )

const userOf = ({ uid, gid }: IPtyForkOptions): Launch["user"] => {
  if (windows || (uid ?? gid ?? -1) === -1) return undefined
  const [ownUid = -1, ownGid = -1] = [process.getuid?.(), process.getgid?.()]
  const user = { uid: uid ?? ownUid, gid: gid ?? ownGid }
  if (user.uid === ownUid && user.gid === ownGid) return undefined
  if (process.platform === "darwin" && process.versions.bun === undefined)
    throw new Error("node-pty cannot change user on macOS. Leave out uid and gid, and start the program through sudo.")
  return user
}

/** What node-pty makes of its arguments, with its defaults and its errors. */
export const launchOf = (file: string | undefined, args: Array<string> | string, options: IPtyForkOptions): Launch => {
  for (const [name, type] of Object.entries(optionTypes)) {
    const value: unknown = Reflect.get(options, name)
    if (value && typeof value !== type) throw new Error(`${name} must be a ${type} (not a ${typeof value})`)
  }
  if (typeof args === "string" && !windows) throw new Error("args as a string is not supported on unix.")
  const command = file || (windows ? "cmd.exe" : "sh")
  const cwd = options.cwd || process.cwd()
  const env = variables(options.env || process.env)
  return {
    command,
    file: command,
    ...(typeof args === "string" ? { args: [], verbatim: args } : { args: args.map(String) }),
    cwd,
    env: windows ? env : { ...env, PWD: cwd, TERM: options.name || env.TERM || "xterm" },
    size: { cols: Math.trunc(options.cols || 80), rows: Math.trunc(options.rows || 24) },
    user: userOf(options),
  }
}
