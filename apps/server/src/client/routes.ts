import { type Remote, type RequestOptions, request } from "./Remote.js"

/** A terminal on the server. */
export interface PtyInfo {
  readonly id: string
  readonly title: string
  readonly command: string
  readonly args: ReadonlyArray<string>
  readonly cwd: string
  readonly status: "running" | "exited"
  readonly pid: number
}

/** What to start. With nothing, the user's shell in the project. */
export interface PtyCreate {
  readonly command?: string | undefined
  readonly args?: ReadonlyArray<string> | undefined
  readonly cwd?: string | undefined
  readonly title?: string | undefined
  readonly env?: Readonly<Record<string, string>> | undefined
  /** Has the server keep a screen from the start, which answers queries even while nobody is connected. */
  readonly screen?: PtyScreen | undefined
}

/** How a new terminal's screen looks. */
export interface PtyScreen {
  /** By default 80×24. */
  readonly size?: { readonly rows: number; readonly cols: number } | undefined
  /** Yours, as `#rrggbb`, for a program that asks whether the terminal is light or dark. */
  readonly colours?: { readonly foreground: string; readonly background: string } | undefined
}

/** What to change. */
export interface PtyUpdate {
  readonly title?: string | undefined
  readonly size?: { readonly rows: number; readonly cols: number } | undefined
}

export const ptyPath = (id: string): string => `/pty/${encodeURIComponent(id)}`

/** The shells of the server's machine. */
export const ptyShells = (
  remote: Remote,
  options?: RequestOptions,
): Promise<ReadonlyArray<{ readonly path: string; readonly name: string; readonly acceptable: boolean }>> =>
  request(remote, "GET", "/pty/shells", options)

/** The caller's running terminals in the project. */
export const ptyList = (remote: Remote, options?: RequestOptions): Promise<ReadonlyArray<PtyInfo>> =>
  request(remote, "GET", "/pty", options)

/** Starts a terminal. */
export const ptyCreate = (remote: Remote, body: PtyCreate = {}, options?: RequestOptions): Promise<PtyInfo> =>
  request(remote, "POST", "/pty", { ...options, body })

/** A running terminal. Any other id rejects with the code `unknown_session`. */
export const ptyGet = (remote: Remote, id: string, options?: RequestOptions): Promise<PtyInfo> =>
  request(remote, "GET", ptyPath(id), options)

/** Renames or resizes a terminal. */
export const ptyUpdate = (remote: Remote, id: string, body: PtyUpdate, options?: RequestOptions): Promise<PtyInfo> =>
  request(remote, "PUT", ptyPath(id), { ...options, body })

/** Ends a terminal and its processes. */
export const ptyRemove = (remote: Remote, id: string, options?: RequestOptions): Promise<boolean> =>
  request(remote, "DELETE", ptyPath(id), options)

/** A ticket for one `connectPtySocket`, good for `expires_in` seconds. */
export const ptyConnectToken = (
  remote: Remote,
  id: string,
  options?: RequestOptions,
): Promise<{ readonly ticket: string; readonly expires_in: number }> =>
  request(remote, "POST", `${ptyPath(id)}/connect-token`, { ...options, headers: { "x-opencode-ticket": "1" } })
