// The routes that only the page uses.
import type { CommandState } from "@ptyard/workspace"
import type { PtyInfo, PtyScreen, Remote } from "../src/client/index.js"
import { request } from "../src/client/Remote.js"
import { ptyPath } from "../src/client/routes.js"

export interface Size {
  readonly cols: number
  readonly rows: number
}

export type { CommandState }

export interface TerminalInfo extends PtyInfo {
  readonly commandName: string | null
  readonly commandState: CommandState | null
  readonly createdAt: number
  readonly exitCode: number | null
  /** It is an agent's, or another program's that reads its screen. */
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
export const promptly = (): { signal: AbortSignal } => ({ signal: AbortSignal.timeout(10_000) })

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

export const postRun = (remote: Remote, name: string, body: PtyScreen): Promise<PtyInfo> =>
  request(remote, "POST", `/commands/${encodeURIComponent(name)}/run`, { body })
