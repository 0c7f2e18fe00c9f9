// The routes that only the page uses.
import type { BodyOf, CallName, ResultOf } from "@ptyard/core/internal"
import type { CommandState } from "@ptyard/workspace"
import type { Foreground, SaveRequest } from "../src/api/schemas.js"
import type { PtyInfo, PtyScreen, Remote } from "../src/client/index.js"
import { open, RemoteError, request } from "../src/client/Remote.js"
import { ptyPath } from "../src/client/routes.js"

export interface Size {
  readonly cols: number
  readonly rows: number
}

export type { CommandState }

export interface TerminalInfo extends PtyInfo {
  readonly label: string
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

/** The server shows the named terminals, and their daemon has gone. */
export const hasNoDaemon = (error: unknown): error is RemoteError =>
  error instanceof RemoteError && error.code === "unavailable"

export const getOverview = (remote: Remote): Promise<Overview> => request(remote, "GET", "/overview", promptly())

export const openEvents = (remote: Remote, signal: AbortSignal): Promise<Response> =>
  open(remote, "GET", "/event", { signal, query: { states: "true" } })

export const getCommands = (remote: Remote): Promise<CommandList> => request(remote, "GET", "/commands", promptly())

export const putCommands = (remote: Remote, body: SaveRequest): Promise<CommandList> =>
  request(remote, "PUT", "/commands", { ...promptly(), body })

export const getForeground = (remote: Remote, id: string): Promise<typeof Foreground.Type> =>
  request(remote, "GET", `${ptyPath(id)}/foreground`, promptly())

export const postRun = (remote: Remote, name: string, body: PtyScreen): Promise<PtyInfo> =>
  request(remote, "POST", `/commands/${encodeURIComponent(name)}/run`, { body })

/** Makes the library's calls on one session, and never on a later one of its name. */
export type SessionCaller = <Name extends CallName>(name: Name, body?: BodyOf<Name>) => Promise<ResultOf<Name>>

export const callerFor =
  (remote: Remote, { id, createdAt }: TerminalInfo): SessionCaller =>
  (name, body) =>
    request(remote, "POST", `/pty-sessions/${encodeURIComponent(id)}/${name}`, {
      ...promptly(),
      body,
      query: { createdAt },
    })
