// The routes that only the page uses.
import type { PtyInfo, Remote } from "../src/client/index.js"
import { request } from "../src/client/Remote.js"
import { ptyPath } from "../src/client/routes.js"

export interface Size {
  readonly cols: number
  readonly rows: number
}

export interface TerminalInfo extends PtyInfo {
  readonly commandName: string | null
  readonly createdAt: number
  readonly exitCode: number | null
  /** The server has a screen of its own for it, which answers queries. */
  readonly liveScreen: boolean
  readonly size: Size
}

export interface Overview {
  readonly project: string
  readonly canCreate: boolean
  readonly terminals: ReadonlyArray<TerminalInfo>
}

export interface Command {
  readonly name: string
  readonly command: string
  readonly cwd?: string | undefined
}

export interface CommandList {
  readonly commands: ReadonlyArray<Command>
  readonly warnings: ReadonlyArray<string>
}

/** For a request that the server answers from memory. */
const promptly = () => ({ signal: AbortSignal.timeout(10_000) })

export const getOverview = (remote: Remote): Promise<Overview> => request(remote, "GET", "/overview", promptly())

export const getCommands = (remote: Remote): Promise<CommandList> => request(remote, "GET", "/commands")

export const putCommands = (
  remote: Remote,
  commands: ReadonlyArray<Command>,
  edited: { readonly name: string; readonly formerName: string | undefined } | undefined,
): Promise<CommandList> => request(remote, "PUT", "/commands", { body: { commands, edited } })

/** `program` is null while a shell waits at its prompt. */
export const getForeground = (remote: Remote, id: string): Promise<{ readonly program: string | null }> =>
  request(remote, "GET", `${ptyPath(id)}/foreground`, promptly())

export const postRun = (remote: Remote, name: string, size: Size | undefined): Promise<PtyInfo> =>
  request(remote, "POST", `/commands/${encodeURIComponent(name)}/run`, { body: { size } })
