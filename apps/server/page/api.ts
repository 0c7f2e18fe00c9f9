// The routes that only the page uses.
import type { PtyInfo, Remote } from "../src/client/index.js"
import { backOffMs, isFinal, open, type RemoteError, request } from "../src/client/Remote.js"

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

export const getOverview = (remote: Remote): Promise<Overview> =>
  request(remote, "GET", "/overview", { signal: AbortSignal.timeout(silenceMs) })

export const getCommands = (remote: Remote): Promise<CommandList> => request(remote, "GET", "/commands")

export const putCommands = (remote: Remote, commands: ReadonlyArray<Command>): Promise<CommandList> =>
  request(remote, "PUT", "/commands", { body: { commands } })

export const postRun = (remote: Remote, name: string, size: Size | undefined): Promise<PtyInfo> =>
  request(remote, "POST", `/commands/${encodeURIComponent(name)}/run`, { body: { size } })

/** The server pings every 8 s, so this much silence is a dead connection. */
const silenceMs = 20_000

interface Watcher {
  /** The stream has opened, or something has happened to a terminal. A rejection counts as a lost connection. */
  onChange(): Promise<void>
  onLost(): void
  onRefused(error: RemoteError): void
}

const visibilityChange = (): Promise<unknown> =>
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }))

const readEvents = async (remote: Remote, watcher: Watcher): Promise<void> => {
  const stop = new AbortController()
  const abort = () => stop.abort()
  let watchdog = setTimeout(abort, silenceMs)
  document.addEventListener("visibilitychange", abort, { signal: stop.signal })
  try {
    const { body } = await open(remote, "GET", "/event", { signal: stop.signal })
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader()
    for (let text = (await reader?.read())?.value; text !== undefined; text = (await reader?.read())?.value) {
      clearTimeout(watchdog)
      watchdog = setTimeout(abort, silenceMs)
      if (!/^(:.*\n+)+$/.test(text)) await watcher.onChange()
    }
  } finally {
    clearTimeout(watchdog)
    abort()
  }
}

/** Follows the server's events for as long as the token is good. */
export const watchServer = async (remote: Remote, watcher: Watcher): Promise<void> => {
  let failures = 0
  const onChange = async () => {
    await watcher.onChange()
    failures = 0
  }
  for (;;) {
    // A browser has six connections to a host for all its tabs, so a hidden page gives its own up.
    while (document.hidden) await visibilityChange()
    const error: unknown = await readEvents(remote, { ...watcher, onChange }).catch((error: unknown) => error)
    if (isFinal(error)) return watcher.onRefused(error)
    if (document.hidden) continue
    watcher.onLost()
    await new Promise((resolve) => setTimeout(resolve, backOffMs(failures++)))
  }
}
